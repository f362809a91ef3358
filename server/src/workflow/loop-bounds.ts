import { type Flow, isCertain } from './flow';

/**
 * The nodes of a loop that a run can go round without passing a node that bounds it, with those behind them.
 * One bound does not hold another cycle that merely shares nodes with its own.
 */
export function beyondBounds(flow: Flow, loop: readonly number[]): readonly number[] {
  const free = loop.filter((node) => !flow.nodes[node]?.loopBound);
  if (free.length === loop.length) return loop;
  const waysIn = new Map(free.map((node) => [node, 0]));
  const onward = (node: number): number[] =>
    flow.edgesFrom(node).flatMap((edge) => (isCertain(edge) && waysIn.has(edge.to) ? [edge.to] : []));
  const count = (node: number, change: number): number => {
    const ways = (waysIn.get(node) ?? 0) + change;
    waysIn.set(node, ways);
    return ways;
  };
  for (const next of free.flatMap(onward)) count(next, 1);
  // Peeling off the nodes that nothing leads to leaves the cycles.
  const peeled = new Set(free.filter((node) => waysIn.get(node) === 0));
  for (const node of peeled) for (const next of onward(node)) if (count(next, -1) === 0) peeled.add(next);
  return free.filter((node) => !peeled.has(node));
}
