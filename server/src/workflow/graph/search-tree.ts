import type { Digraph } from './digraph';
import { depthFirst } from './depth-first';

/** A depth-first search from one root, as the numbers that other algorithms are built on. */
export class SearchTree {
  /** The reached vertices, each before its descendants. */
  readonly preorder: number[] = [];
  /** The reached vertices, each before its successors unless a cycle prevents that. */
  readonly topological: number[] = [];
  /** A vertex's place in `preorder`, or -1 if it is not reached. */
  readonly entered: Int32Array;
  /** It grows as the search leaves vertices, so it falls along every arc but those that lead back. */
  readonly left: Int32Array;
  readonly parent: Int32Array;

  constructor(graph: Digraph, root: number) {
    this.entered = new Int32Array(graph.size).fill(-1);
    this.left = new Int32Array(graph.size).fill(-1);
    this.parent = new Int32Array(graph.size).fill(-1);
    depthFirst(graph, [root], {
      enter: (vertex, parent) => {
        this.entered[vertex] = this.preorder.push(vertex) - 1;
        this.parent[vertex] = parent;
      },
      leave: (vertex) => (this.left[vertex] = this.topological.push(vertex) - 1),
    });
    this.topological.reverse();
  }

  isAncestor(above: number, below: number): boolean {
    return (
      at(this.entered, above) >= 0 &&
      at(this.entered, above) <= at(this.entered, below) &&
      at(this.left, below) <= at(this.left, above)
    );
  }

  leadsBack({ from, to }: { from: number; to: number }): boolean {
    return this.isAncestor(to, from);
  }
}

/** For an index that is known to be in range. */
export const at = (numbers: ArrayLike<number>, index: number): number => numbers[index] ?? -1;
