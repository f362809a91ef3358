import { expect, it } from 'vitest';
import { analyse, expectMarks, summary } from '../../support/checking';

const deciding = (branches: string) => `workflows:
  triage:
    metadata: { arguments: [{ name: urgent }] }
    nodes:
      - { id: ask, type: condition, condition: urgent, branches: { ${branches} } }
      - { id: search, role: planner, goal: Search., output: found, next: [check] }
      - { id: check, type: condition, condition: found, branches: { "true": reply, "false": done } }
      - { id: reply, role: planner, goal: "Answer from {{found}}.", next: [done] }
      - { id: done, type: transform }
`;

it('has nothing against a key that one path sets, read behind a condition on that key', async () =>
  expect(summary((await analyse(deciding('"true": search, "false": check'))).findings)).toEqual([]));

it.each(['«yes»: search, «no»: check', '«on»: search, «Off»: check', 'y: search, n: check'])(
  'marks the branch keys that PyYAML reads as booleans: %s',
  (branches) => expectMarks('non-text-branch', deciding(branches)),
);
