import type { Digraph } from './digraph';

/** 1 for each vertex that can be reached from the starts. */
export function reach(graph: Digraph, starts: Iterable<number>): Uint8Array {
  const seen = new Uint8Array(graph.size);
  spread(graph, starts, seen);
  return seen;
}

/** Marks what the starts reach without passing a vertex that is already marked, and returns those vertices. */
export function spread(graph: Digraph, starts: Iterable<number>, seen: Uint8Array): number[] {
  const found: number[] = [];
  const visit = (vertex: number): void => {
    if (seen[vertex]) return;
    seen[vertex] = 1;
    found.push(vertex);
  };
  for (const start of starts) visit(start);
  // The loop also meets what it appends.
  for (const vertex of found) {
    for (let slot = graph.first(vertex); slot < graph.first(vertex + 1); slot++) visit(graph.head(slot));
  }
  return found;
}

/** The vertices of a shortest path of at least one arc, both ends included. It costs only what it explores. */
export function shortestPath(
  graph: Digraph,
  from: number,
  to: number,
  passable: (vertex: number) => boolean = () => true,
): number[] | undefined {
  const cameFrom = new Map<number, number>([[from, from]]);
  for (const vertex of cameFrom.keys()) {
    for (const next of graph.successors(vertex)) {
      if (next === to) return [...trail(cameFrom, vertex), to];
      if (!cameFrom.has(next) && passable(next)) cameFrom.set(next, vertex);
    }
  }
  return undefined;
}

function trail(cameFrom: ReadonlyMap<number, number>, last: number): number[] {
  const path = [last];
  for (let vertex = last; cameFrom.get(vertex) !== vertex;) path.push((vertex = cameFrom.get(vertex) ?? vertex));
  return path.reverse();
}
