import { describe, expect, test } from 'vitest';
import { chain, edit, FAULTY, fence, MENDED, refined, SOUND } from './support';

const withRole = (role) => edit(FAULTY, ['role: writer', `role: ${role}`]);

describe('before any model', () => {
  test('a sound file is left alone', async () => {
    expect(await refined(SOUND, [])).toMatchObject({ text: SOUND, prompts: [] });
  });

  test('safe fixes that are enough call none', async () => {
    expect(await refined(edit(SOUND, ['target: approve', 'target: aprove']), [])).toMatchObject({
      text: SOUND,
      prompts: [],
    });
  });

  test.each([
    ['name: x\n', {}, /not a workflow/],
    [`<<<<<<< ours\n${SOUND}=======\n>>>>>>> theirs\n`, {}, /Cannot refine.*git merge/],
    [FAULTY, { request: 'x'.repeat(3000) }, /limit is 2500/],
  ])('refuses what it cannot use: %#', async (text, options, message) => {
    await expect(refined(text, [], options)).rejects.toThrow(message);
  });
});

describe('the loop', () => {
  test('gives the text, and tells of each round as it starts and ends', async () => {
    const seen: unknown[] = [];
    const { text, run } = await refined(FAULTY, [fence(SOUND)], {
      onRound: ({ outcome }) => seen.push(outcome),
    });
    expect([text, run.ending, run.risks]).toEqual([MENDED, 'done', []]);
    expect(run.rounds).toMatchObject([{ number: 1, strategy: 'standard', outcome: 'improved' }]);
    expect(seen).toEqual([undefined, 'improved']);
  });

  test('takes errors, then warnings', async () => {
    const deadEnd: [string, string] = ['  - { source: announce, target: __end__ }\n', ''];
    const { prompts, text } = await refined(edit(FAULTY, deadEnd), [fence(edit(SOUND, deadEnd)), fence(SOUND)]);
    expect(prompts.map((prompt) => prompt.includes('warning dead-end'))).toEqual([false, true]);
    expect(text).toBe(MENDED);
  });

  test('changes strategy after each round without progress, for five rounds', async () => {
    const replies = ['planner', 'analyst', 'reviewer', 'researcher', 'executor'].map((role) => fence(withRole(role)));
    const { run, text } = await refined(FAULTY, replies);
    expect(run.rounds.map(({ strategy }) => strategy).join(' ')).toBe(
      'standard focused incremental aggressive aggressive',
    );
    expect([run.ending, text]).toEqual(['round-limit', FAULTY]);
  });

  test.each([
    [2, 'focused'],
    [3, 'standard'],
  ])('mending %i of 10 findings leads to the %s strategy', async (mended, strategy) => {
    const withGoals = (count) => chain(10, (index) => (index < count ? '    goal: Work\n' : ''));
    const { run } = await refined(withGoals(0), [fence(withGoals(mended)), fence(withGoals(10))]);
    expect(run.rounds.map((round) => round.strategy)).toEqual(['standard', strategy]);
  });

  test.each([
    ['unchanged', [FAULTY], ['unchanged', 'repeat']],
    [
      'oscillating',
      [withRole('planner'), withRole('analyst'), withRole('planner')],
      ['no-better', 'no-better', 'repeat'],
    ],
  ])('stops on %s replies', async (_, replies, outcomes) => {
    expect(await refined(FAULTY, replies.map(fence))).toMatchObject({
      outcomes,
      text: FAULTY,
      run: { ending: 'repeat' },
    });
  });

  test('never ends worse than it began', async () => {
    const worse = edit(SOUND, ['entry_point: build', 'entry_point: nowhere']);
    expect((await refined(FAULTY, [fence(worse)])).text).toBe(FAULTY);
  });

  test('keeps the best candidate when later ones are worse', async () => {
    const withGoals = (count) => chain(3, (index) => (index < count ? '    goal: Work\n' : ''));
    const { text, outcomes } = await refined(withGoals(0), [fence(withGoals(2)), fence(withGoals(1))], {
      maxIterations: 2,
    });
    expect([text, outcomes]).toEqual([withGoals(2), ['improved', 'worse']]);
  });

  test('refuses a rewrite of what was sound', async () => {
    const rewritten = edit(SOUND, ['Build the release', 'Compile'], ['Look at the build', 'Inspect it']);
    const { text, outcomes, prompts } = await refined(FAULTY, [fence(rewritten), fence(SOUND)]);
    expect([text, outcomes]).toEqual([MENDED, ['rewrite', 'improved']]);
    expect(prompts[1]).toContain('rewrote parts that were sound');
  });

  test.each([
    ['no-workflow', 'I would rather not.'],
    ['no-workflow', fence('nodes: [unclosed\n')],
    ['cut-off', { text: fence(SOUND), cutOff: true }],
    ['cut-off', `\`\`\`yaml\n${SOUND}`],
  ])('%s costs a round, not the run: %#', async (outcome, reply) => {
    expect(await refined(FAULTY, [reply, fence(SOUND)])).toMatchObject({
      outcomes: [outcome, 'improved'],
      text: MENDED,
    });
  });

  test('stops at the limit of tokens', async () => {
    const { run, prompts } = await refined(FAULTY, [{ text: 'No.', tokens: 1500 }], { maxTokens: 3200 });
    expect([run.ending, prompts.length]).toEqual(['token-limit', 2]);
  });

  test.each(['cancelled', 'model-failed'])('keeps what it had reached when it ends as %s', async (ending) => {
    const cancel = new AbortController();
    const fail = () => {
      if (ending === 'cancelled') cancel.abort();
      throw new Error('Gone');
    };
    const half = chain(2, (index) => (index === 0 ? '    goal: Work\n' : ''));
    const { run, text } = await refined(
      chain(2, () => ''),
      [fence(half), fail],
      { signal: cancel.signal },
    );
    expect([run.ending, text]).toEqual([ending, half]);
  });

  test('can refine one finding alone', async () => {
    const half = chain(2, (index) => (index === 1 ? '    goal: Work\n' : ''));
    const only = ({ message }) => message.includes('step_1');
    const { text, prompts } = await refined(
      chain(2, () => ''),
      [fence(half)],
      { only },
    );
    expect([text, prompts.length]).toEqual([half, 1]);
    expect(prompts[0].match(/^- error .*/gm)).toEqual([expect.stringContaining('step_1')]);
  });
});

describe('a request', () => {
  const request = 'Have a reviewer write the notes';
  const changed = edit(SOUND, ['role: writer', 'role: reviewer']);

  test('changes a sound file', async () => {
    const { text, prompts } = await refined(SOUND, [fence(changed)], { request });
    expect([text, prompts.length]).toEqual([changed, 1]);
    expect(prompts[0]).toContain(request);
  });

  test('that only gives the purpose changes nothing', async () => {
    expect(await refined(SOUND, [fence(SOUND)], { request })).toMatchObject({ text: SOUND, outcomes: ['unchanged'] });
  });

  test('whose first try breaks the file is mended in the next round, or else not kept', async () => {
    const broken = fence(withRole('reviewer'));
    expect((await refined(SOUND, [broken, fence(changed)], { request })).text).toContain('role: reviewer');
    expect((await refined(SOUND, [broken], { request })).text).toBe(SOUND);
  });
});
