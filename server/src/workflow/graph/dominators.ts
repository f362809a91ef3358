import type { Digraph } from './digraph';
import { at, type SearchTree } from './search-tree';

/**
 * Each reached vertex's immediate dominator, and -1 for the rest, by Lengauer and Tarjan's method. The simple
 * iterative method turns quadratic where many nodes lead to one end.
 */
export function immediateDominators(reversed: Digraph, { preorder, entered, parent }: SearchTree): Int32Array {
  const semi = entered.slice();
  const dominator = new Int32Array(reversed.size).fill(-1);
  const ancestor = dominator.slice();
  const best = Int32Array.from(dominator.keys());
  // Each vertex's bucket is a list that is threaded through `nextInBucket`.
  const [bucket, nextInBucket] = [dominator.slice(), dominator.slice()];

  const lowestAbove = (vertex: number): number => {
    const path: number[] = [];
    for (let step = vertex; at(ancestor, at(ancestor, step)) >= 0; step = at(ancestor, step)) path.push(step);
    for (const step of path.reverse()) {
      const above = at(ancestor, step);
      if (at(semi, at(best, above)) < at(semi, at(best, step))) best[step] = at(best, above);
      ancestor[step] = at(ancestor, above);
    }
    return at(best, vertex);
  };

  for (const vertex of preorder.slice(1).reverse()) {
    for (let slot = reversed.first(vertex); slot < reversed.first(vertex + 1); slot++) {
      const from = reversed.head(slot);
      if (at(entered, from) >= 0) semi[vertex] = Math.min(at(semi, vertex), at(semi, lowestAbove(from)));
    }
    const [owner, above] = [at(preorder, at(semi, vertex)), at(parent, vertex)];
    nextInBucket[vertex] = at(bucket, owner);
    bucket[owner] = vertex;
    ancestor[vertex] = above;
    for (let waiting = at(bucket, above); waiting >= 0; waiting = at(nextInBucket, waiting)) {
      const lowest = lowestAbove(waiting);
      dominator[waiting] = at(semi, lowest) < at(semi, waiting) ? lowest : above;
    }
    bucket[above] = -1;
  }
  for (const vertex of preorder.slice(1)) {
    if (dominator[vertex] !== preorder[at(semi, vertex)]) dominator[vertex] = at(dominator, at(dominator, vertex));
  }
  return dominator;
}
