import { depthFirst } from '../workflow/graph/depth-first';
import { Digraph } from '../workflow/graph/digraph';
import type { Diagram, DiagramEdge, DiagramNode } from './types';

/** From a node's id to its index. Libraries get indexes, since an id may be any text. */
export function indexer(nodes: readonly DiagramNode[]): (id: string) => number {
  const indexes = new Map(nodes.map((node, index) => [node.id, index]));
  return (id) => indexes.get(id) ?? 0;
}

export interface Arc {
  readonly from: number;
  readonly to: number;
}

/** The edges, between indexes. */
export function arcsOf({ nodes, edges }: Diagram): (Arc & Pick<DiagramEdge, 'dead'>)[] {
  const indexOf = indexer(nodes);
  return edges.map(({ from, to, dead }) => ({ from: indexOf(from), to: indexOf(to), dead }));
}

/** The edges that close a loop: each leads back to a node on the way from the start to its own source. */
export function loopingEdges(diagram: Diagram): Set<DiagramEdge | undefined> {
  const looping = new Set<DiagramEdge | undefined>();
  const graph = Digraph.of(diagram.nodes.length, arcsOf(diagram), ({ dead }) => !dead);
  depthFirst(graph, diagram.nodes.keys(), { back: (arc) => looping.add(diagram.edges[arc]) });
  return looping;
}

/** The branches of each parallel node that is in the diagram, by that node's id. */
export function groupsOf({ nodes }: Diagram): Map<string, DiagramNode[]> {
  const groups = new Map(nodes.map((node): [string, DiagramNode[]] => [node.id, []]));
  for (const node of nodes) {
    if (node.group !== undefined) groups.get(node.group)?.push(node);
  }
  return new Map([...groups].filter(([, members]) => members.length > 0));
}
