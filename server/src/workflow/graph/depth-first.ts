import type { Digraph } from './digraph';

export interface DepthFirstVisitor {
  /** An arc to a vertex of the current path, which is `path[depth]`. The path is only lent. */
  back?(arc: number, path: readonly number[], depth: number): void;
  /** `parent` is -1 for a root. */
  enter?(vertex: number, parent: number): void;
  leave?(vertex: number): void;
}

const UNSEEN = -1;
const LEFT = -2;

/** A depth-first search without recursion, from each root that is still unseen. */
export function depthFirst(graph: Digraph, roots: Iterable<number>, visitor: DepthFirstVisitor): void {
  const depthOf = new Int32Array(graph.size).fill(UNSEEN);
  const path: number[] = [];
  const slots: number[] = [];
  const enter = (vertex: number): void => {
    visitor.enter?.(vertex, path.at(-1) ?? -1);
    depthOf[vertex] = path.length;
    path.push(vertex);
    slots.push(graph.first(vertex));
  };
  for (const root of roots) {
    if (depthOf[root] === UNSEEN) enter(root);
    for (let top = path.length - 1; top >= 0; top = path.length - 1) {
      const vertex = path[top] ?? 0;
      const slot = slots[top] ?? 0;
      if (slot === graph.first(vertex + 1)) {
        path.pop();
        slots.pop();
        depthOf[vertex] = LEFT;
        visitor.leave?.(vertex);
        continue;
      }
      slots[top] = slot + 1;
      const depth = depthOf[graph.head(slot)] ?? LEFT;
      if (depth === UNSEEN) enter(graph.head(slot));
      else if (depth !== LEFT) visitor.back?.(graph.arc(slot), path, depth);
    }
  }
}

export const verticesOf = (graph: Digraph): Iterable<number> => new Uint8Array(graph.size).keys();
