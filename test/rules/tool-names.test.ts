import { expect, it } from 'vitest';
import { analyse, expectMarks, summary } from '../support/checking';
import { agent, graphOf } from '../support/graphs';

const files = { 'flowvet.yaml': 'tools: { shell: { disabled: true }, cmd: { disabled: false } }' };

it('disables a tool under its other names, unless one is declared itself', () =>
  expectMarks('disabled-tool', graphOf(agent('a', '__end__', 'tools: [«bash», «bash_execute», cmd]')), { files }));

it('leaves a name that the engine drops unknown', async () => {
  const { findings } = await analyse('workflows: { w: { nodes: [{ id: a, goal: Work, tools: [bash] }] } }', { files });
  expect(summary(findings)).toEqual(['error unknown-tool: bash']);
});
