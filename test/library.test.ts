import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as library from '../server/src';
import { SOUND } from './formats/graph/faults';
import { folderWith } from './support/folder';

const { check, fix, refine } = library;

describe('the library', () => {
  it('exports three functions and nothing else', () =>
    expect(Object.keys(library).sort()).toEqual(['check', 'fix', 'refine']));

  it('checks a text, under its project’s configuration when it is given a path', async () => {
    const path = join(folderWith({ 'flowvet.yaml': 'handlers: [other]' }), 'unsaved.yaml');
    expect(await check(SOUND)).toMatchObject({ format: 'graph', verdict: 'PASS', findings: [] });
    expect(await check(SOUND, { path })).toMatchObject({ valid: false, findings: [{ rule: 'unknown-handler' }] });
  });

  it('rejects a text that is no workflow, unless it is told the format', async () => {
    await expect(check('a: 1')).rejects.toThrow('not a workflow');
    expect((await check('a: 1', { format: 'graph' })).valid).toBe(false);
  });

  it('fixes', async () => {
    expect(await fix(SOUND.replace('target: check', 'target: chekc'))).toMatchObject({
      text: SOUND,
      valid: true,
      applied: [{ rule: 'unknown-target', safe: true }],
    });
  });

  it('spends no round on a comment, which no reply could mend', async () => {
    const model = { complete: async () => ({ text: SOUND }) };
    expect(await refine(`# flowvet: ignore-file[dead-end]\n${SOUND}`, { model })).toMatchObject({
      valid: true,
      iterations: 0,
    });
  });

  it('refines with the caller’s model', async () => {
    const model = { complete: async () => ({ text: `\`\`\`yaml\n${SOUND}\`\`\`` }) };
    expect(await refine(SOUND.replace('role: analyst', 'role: wizard'), { model })).toMatchObject({
      text: SOUND,
      valid: true,
      iterations: 1,
      risks: [],
    });
  });
});

describe('the library, called wrongly', () => {
  const FAULTY = SOUND.replace('role: analyst', 'role: wizard');
  const loose: any = library;

  it.each<[string, unknown[], RegExp]>([
    ['check', [Buffer.from(SOUND)], /`text` must be a string, not a Buffer/],
    ['fix', [{ nodes: [] }], /`text` must be a string, not an Object/],
    ['refine', [], /`text` must be a string, not undefined/],
    ['fix', [SOUND, null], /`options` must be an object, not null/],
    ['check', [SOUND, 'flow.yaml'], /`options` must be an object/],
    ['check', [SOUND, { path: new URL('file:///flow.yaml') }], /`path` must be a string, not a URL/],
    ['fix', [SOUND, { format: 1 }], /`format` must be a string, not 1/],
    ['refine', [FAULTY, { request: ['Sort'] }], /`request` must be a string, not an Array/],
    ['refine', [FAULTY, { maxIterations: NaN }], /`maxIterations` must be .*, not NaN/],
    ['refine', [FAULTY, { maxIterations: -1 }], /`maxIterations` must be .*, not -1/],
    ['refine', [FAULTY, { signal: new AbortController() }], /`signal` must be an AbortSignal, not an AbortController/],
  ])('names the wrong argument of %s: %#', (name, args, message) =>
    expect(loose[name](...args)).rejects.toThrow(message),
  );

  it.each<[unknown, RegExp]>([
    [undefined, /no `model` was given/],
    ['some-model', /`model` must be an object with a `complete` function, not a string/],
    [{ complete: async () => SOUND }, /`model.complete` must return `{ text }`.* returned a string/],
    [{ complete: async () => undefined }, /returned undefined/],
    [{ complete: async () => ({ text: null }) }, /`text` was null/],
  ])('says why the model %j failed', async (model, failure) =>
    expect(await loose.refine(FAULTY, { model })).toMatchObject({
      text: FAULTY,
      failure: expect.stringMatching(failure),
    }),
  );

  it.each([undefined, {}, { model: {} }, { model: null, signal: null, maxIterations: '3' }])(
    'needs no model for the safe fixes, with the options %j',
    async (options) =>
      expect(await loose.refine(SOUND.replace('target: check', 'target: chekc'), options)).toMatchObject({
        text: SOUND,
        failure: undefined,
      }),
  );

  it('settles on abort, though the model never answers', async () => {
    const controller = new AbortController();
    const complete = () => new Promise<never>(() => setImmediate(() => controller.abort()));
    expect(await refine(FAULTY, { model: { complete }, signal: controller.signal })).toMatchObject({
      text: FAULTY,
      failure: undefined,
    });
  }, 20_000);
});
