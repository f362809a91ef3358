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
