import { Digraph } from '../workflow/graph/digraph';
import { type Arc, arcsOf } from './graph';
import type { Diagram, DiagramNode } from './types';

export interface Size {
  readonly nodes: number;
  readonly edges: number;
}

/** The most that a panel draws whole. */
export const WHOLE_LIMIT: Size = { nodes: 250, edges: 500 };
const PART_LIMIT: Size = { nodes: 60, edges: 150 };

/** The marks where a run starts and ends are not nodes of the workflow. */
export function isTerminal(node: DiagramNode): boolean {
  return node.shape === 'start' || node.shape === 'end';
}

export function sizeOf({ nodes, edges }: Diagram): Size {
  return { nodes: nodes.filter((node) => !isTerminal(node)).length, edges: edges.length };
}

export function exceeds(size: Size, limit: Size): boolean {
  return size.nodes > limit.nodes || size.edges > limit.edges;
}

/** The diagram itself, or for a large one the nodes nearest to `centre`, which defaults to its first. */
export function neighbourhood(diagram: Diagram, centre?: string): Diagram {
  if (!exceeds(sizeOf(diagram), WHOLE_LIMIT)) return diagram;
  const centreIndex = diagram.nodes.findIndex((node) => node.id === centre);
  const kept = nearest(diagram.nodes.length, arcsOf(diagram), Math.max(centreIndex, 0));
  const nodes = diagram.nodes.filter((_, index) => kept.has(index));
  const ids = new Set(nodes.map((node) => node.id));
  const part = { ...diagram, nodes, edges: diagram.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
  return { ...part, omitted: (diagram.omitted ?? 0) + sizeOf(diagram).nodes - sizeOf(part).nodes };
}

/** As many of the vertices nearest to `centre` as make a readable picture. */
export function nearest(size: number, arcs: readonly Arc[], centre: number): Set<number> {
  const forward = Digraph.of(size, arcs, () => true);
  const backward = forward.reversed();
  const neighbours = (vertex: number): number[] => [...backward.successors(vertex), ...forward.successors(vertex)];
  const kept = new Set([centre]);
  let edges = 0;
  // A set also visits what is added to it on the way, which makes this a breadth-first search.
  for (const vertex of kept) {
    for (const neighbour of neighbours(vertex)) {
      if (kept.has(neighbour)) continue;
      edges += neighbours(neighbour).filter((other) => kept.has(other)).length;
      if (exceeds({ nodes: kept.size + 1, edges }, PART_LIMIT)) return kept;
      kept.add(neighbour);
    }
  }
  return kept;
}
