import { describe, expect, it } from 'vitest';
import { describeWorstCase, worstCaseOf } from '../../server/src/workflow/worst-case';
import { analyse } from '../support/checking';
import { agent, choice, graphOf, parallel } from '../support/graphs';

const worstOf = async (text: string) => worstCaseOf((await analyse(text)).file!.workflows[0])!;
const work = (id: string, next: string, tools: number, seconds: number) =>
  agent(id, next, `tool_budget: ${tools}, timeout: ${seconds}`);

describe('the worst case of a run', () => {
  it('takes the dearer branch for each measure', async () => {
    const text = graphOf(
      choice('pick', 'a', 'b'),
      work('a', '__end__', 50, 10),
      work('b', 'c', 5, 20),
      work('c', '__end__', 5, 30),
    );
    expect(await worstOf(text)).toEqual({ agentCalls: 2, toolCalls: 50, seconds: 50, causes: [] });
  });

  it.each([
    [parallel('both', 'a, b', 'c'), ''],
    [parallel('both', 'a, b'), 'c'],
    [parallel('both', 'a, b', 'a, b'), 'c'],
  ])('adds up the calls of parallel branches but not their time, and counts what follows once', async (group, next) => {
    const text = graphOf(group, work('a', next, 10, 60), work('b', next, 20, 90), work('c', '__end__', 1, 5));
    expect(await worstOf(text)).toEqual({ agentCalls: 3, toolCalls: 31, seconds: 95, causes: [] });
  });

  const loop = graphOf(work('plan', 'try', 1, 1), work('try', 'pick', 10, 100), choice('pick', 'try', '__end__'));

  it('multiplies a loop by its bound', async () => {
    expect(await worstOf(`${loop}max_iterations: 4\n`)).toEqual({
      agentCalls: 5,
      toolCalls: 41,
      seconds: 401,
      causes: [],
    });
  });

  it('names the loop that nothing bounds, and lets the workflow’s timeout bound the time', async () => {
    expect(describeWorstCase(await worstOf(`${loop}max_timeout_seconds: 900\n`))).toBe(
      'unbounded agent calls, unbounded tool calls, 900 s (nothing bounds the loop of `try` and `pick`)',
    );
  });

  it('does not take one loop’s bound for that of another that shares its nodes', async () => {
    const outer = `${choice('outer', 'a', '__end__')}, max_iterations: 3`;
    const text = graphOf(work('a', 'inner', 1, 1), choice('inner', 'a', 'outer'), outer);
    expect((await worstOf(text)).agentCalls).toBe('unbounded');
  });

  it('adds up the budgets of a team’s members', async () => {
    const members = 'members: [{ tool_budget: 5 }, { tool_budget: 7 }]';
    const text = graphOf(`id: crew, type: team, team_formation: pipeline, ${members}, next_nodes: [__end__]`);
    expect((await worstOf(text)).toolCalls).toBe(12);
  });

  it('names a node without a timeout', async () => {
    expect(await worstOf(graphOf(agent('a', '__end__')))).toEqual({
      agentCalls: 1,
      toolCalls: 15,
      seconds: 'unbounded',
      causes: ['`a` has no timeout'],
    });
  });
});
