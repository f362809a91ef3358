import { costliestExecutions, costliestRun, type Measure, times } from './costliest-run';
import { beyondBounds } from './loop-bounds';
import { idOf, type Workflow, type WorkflowNode } from './model';
import { Paths } from './paths';
import { counted, listOf, quote } from './wording';

export type Bound = number | 'unbounded';

/** Upper bounds on one run, with every loop, retry and branch at its worst. */
export interface WorstCase {
  readonly agentCalls: Bound;
  readonly toolCalls: Bound;
  readonly seconds: Bound;
  /** Why something is unbounded. */
  readonly causes: readonly string[];
}

type Totals = Readonly<Record<'agentCalls' | 'toolCalls' | 'seconds', number>>;

const MOST_LOOPS_NAMED = 3;

/** Nothing, for a workflow that has no paths to measure. */
export function worstCaseOf(workflow: Workflow): WorstCase | undefined {
  const { nodes, flow, maxIterations, timeout } = workflow;
  const paths = workflow.isFragment ? undefined : Paths.of(flow);
  if (!paths) return undefined;
  const worst = (once: (node: WorkflowNode) => number, addsUp: boolean): number => {
    const own = (index: number): number =>
      nodes[index] ? times(executionsOf(workflow, index), once(nodes[index])) : 0;
    const measure: Measure = { own, addsUp };
    const byLoops = costliestRun(flow, paths, measure, (loop) => repeatsOf(workflow, loop));
    return maxIterations?.countsNodes
      ? Math.min(byLoops, costliestExecutions(flow, measure, maxIterations.value))
      : byLoops;
  };
  const agentCalls = worst((node) => node.agentCalls, true);
  const toolCalls = worst(toolCallsOf, true);
  const seconds = Math.min(worst(secondsOf, false), timeout && timeout.value > 0 ? timeout.value : Infinity);

  const causes = causesOf(workflow, { agentCalls, toolCalls, seconds });
  return { agentCalls: boundOf(agentCalls), toolCalls: boundOf(toolCalls), seconds: boundOf(seconds), causes };
}

function causesOf(workflow: Workflow, { agentCalls, toolCalls, seconds }: Totals): string[] {
  const { nodes, flow, maxIterations } = workflow;
  const running = nodes.filter((_, index) => flow.reachable[index]);
  const lacking = (what: string, cost: (node: WorkflowNode) => number, total: number): string[] => {
    const [first, ...others] = total === Infinity ? running.filter((node) => cost(node) === Infinity) : [];
    const verb = others.length > 0 ? `and ${others.length} more have` : 'has';
    return first ? [`${quote(idOf(first))} ${verb} no ${what}`] : [];
  };
  const isEndless = !maxIterations?.countsNodes && agentCalls + toolCalls + seconds === Infinity;
  const endless = flow.loops
    .filter((loop) => isEndless && flow.reachable[loop[0] ?? 0] && repeatsOf(workflow, loop) === Infinity)
    .slice(0, MOST_LOOPS_NAMED)
    .map((loop) => loop.map((node) => idOf(nodes[node])));
  return [
    ...endless.map((ids) => `nothing bounds the loop of ${listOf(ids, 'and')}`),
    ...lacking('bound on its repeats', (node) => (node.repeats?.value ?? 1) + (node.retries?.value ?? 0), agentCalls),
    ...lacking('tool budget', toolCallsOf, toolCalls),
    ...lacking('timeout', secondsOf, seconds),
  ];
}

export function describeWorstCase({ agentCalls, toolCalls, seconds, causes }: WorstCase): string {
  const calls = (bound: Bound, noun: string): string =>
    bound === 'unbounded' ? `unbounded ${noun}s` : counted(bound, noun);
  const time = seconds === 'unbounded' ? 'unbounded time' : `${seconds} s`;
  const why = causes.length > 0 ? ` (${causes.join('; ')})` : '';
  return `${calls(agentCalls, 'agent call')}, ${calls(toolCalls, 'tool call')}, ${time}${why}`;
}

const boundOf = (cost: number): Bound => (Number.isFinite(cost) ? Math.ceil(cost) : 'unbounded');

/** Retrying a group runs its branches again. */
function executionsOf({ nodes, flow }: Workflow, index: number): number {
  const parent = flow.edgesTo(index).find(({ link }) => link.kind === 'fork')?.from ?? -1;
  const attempts = (node: WorkflowNode | undefined): number => 1 + (node?.retries?.value ?? 0);
  return times(nodes[index]?.repeats?.value ?? 1, attempts(nodes[index]) * attempts(nodes[parent]));
}

function toolCallsOf({ toolBudget, agentCalls, tools }: WorkflowNode): number {
  return toolBudget?.value ?? (agentCalls > 0 ? Infinity : tools.length);
}

/** A node that only routes or assigns takes no time worth counting. */
function secondsOf({ timeout, agentCalls, humanGate, tools, names }: WorkflowNode): number {
  const works =
    agentCalls > 0 ||
    humanGate !== undefined ||
    tools.length > 0 ||
    names.some(({ namespace }) => namespace === 'handler');
  return timeout?.value ?? (works ? Infinity : 0);
}

/** How often a run may go back within a loop. A bound on reroutes counts the returns, and any other the turns. */
function repeatsOf({ nodes, flow, maxIterations }: Workflow, loop: readonly number[]): number {
  const bounded = loop.filter((node) => nodes[node]?.loopBound);
  const reroutes = (node: number): boolean => flow.edgesFrom(node).some(({ link }) => link.kind === 'failure');
  const own = bounded.reduce(
    (total, node) => total + (nodes[node]?.loopBound?.value ?? 0) - (reroutes(node) ? 0 : 1),
    0,
  );
  const overall = maxIterations && !maxIterations.countsNodes ? maxIterations.value - 1 : Infinity;
  return Math.max(0, Math.min(beyondBounds(flow, loop).length === 0 ? own : Infinity, overall));
}
