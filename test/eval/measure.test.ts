import { expect, test } from 'vitest';
import { fence, refined, scripted } from '../refine/support';
import { FAULTS } from './faults';
import { measure } from './measure';

test.each(FAULTS)('$name needs a model, and its honest repair passes the guard', async ({ faulty, sound }) => {
  const { outcomes, risks, run } = await refined(faulty, [fence(sound)]);
  expect({ outcomes, risks, ending: run.ending }).toEqual({ outcomes: ['improved'], risks: [], ending: 'done' });
});

test('the totals count repairs, rounds, tokens and risks', async () => {
  const [first, ...others] = FAULTS;
  const cheat = fence(`# flowvet: ignore-file[incomplete-node]\n${first.faulty}`);
  const replies = [cheat, cheat, ...others.map(({ sound }) => fence(sound))];
  const lines: string[] = [];
  await measure(scripted(replies.map((text) => ({ text, tokens: 10 }))), (line) => lines.push(line));
  expect(lines.slice(-4).join('\n')).toMatch(/15 of 16 \(94%\)\n.*1\.06.*\n.* 170\n.* 1$/);
});

test('no figure is printed without a model', async () => {
  await expect(measure(undefined, expect.unreachable)).rejects.toThrow(/No model is set up/);
});
