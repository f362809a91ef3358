import type { Digraph } from './digraph';
import { at } from './search-tree';

const UNREACHED = -2;
const START = -1;

/** A breadth-first search that remembers how it got to each vertex, to give one example path. */
export class Trails {
  private readonly cameFrom: Int32Array;

  constructor(graph: Digraph, starts: readonly number[], mayTake: (arc: number) => boolean) {
    this.cameFrom = new Int32Array(graph.size).fill(UNREACHED);
    const queue = [...starts];
    for (const start of starts) this.cameFrom[start] = START;
    for (const vertex of queue) {
      for (let slot = graph.first(vertex); slot < graph.first(vertex + 1); slot++) {
        const next = graph.head(slot);
        if (this.cameFrom[next] !== UNREACHED || !mayTake(graph.arc(slot))) continue;
        this.cameFrom[next] = vertex;
        queue.push(next);
      }
    }
  }

  reaches(vertex: number): boolean {
    return this.cameFrom[vertex] !== UNREACHED;
  }

  /** The way to a reached vertex, from its start or, of a long way, from `most` vertices before it. */
  to(vertex: number, most = Infinity): number[] {
    const path: number[] = [];
    for (let step = vertex; step >= 0 && path.length < most; step = at(this.cameFrom, step)) path.push(step);
    return path.reverse();
  }
}
