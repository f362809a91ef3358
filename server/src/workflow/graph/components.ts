import { depthFirst, verticesOf } from './depth-first';
import type { Digraph } from './digraph';
import { spread } from './reach';

/** The strongly connected components that hold a cycle, by Kosaraju's method. Each is sorted, and so is the list. */
export function components(graph: Digraph): number[][] {
  const finished: number[] = [];
  depthFirst(graph, verticesOf(graph), { leave: (vertex) => finished.push(vertex) });
  const reversed = graph.reversed();
  const seen = new Uint8Array(graph.size);
  const cyclic: number[][] = [];
  for (const vertex of finished.reverse()) {
    if (seen[vertex]) continue;
    const members = spread(reversed, [vertex], seen);
    if (members.length > 1 || graph.successors(vertex).includes(vertex)) cyclic.push(members.sort((a, b) => a - b));
  }
  return cyclic.sort((a, b) => (a[0] ?? 0) - (b[0] ?? 0));
}
