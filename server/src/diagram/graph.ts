import { Graph } from '@dagrejs/graphlib';
import { depthFirst } from '../workflow/graph/depth-first';
import { Digraph } from '../workflow/graph/digraph';
import type { Diagram, DiagramEdge, DiagramNode } from './types';

/** From a node's id to its index. Libraries get indexes, since an id may be any text. */
export function indexer(nodes: readonly DiagramNode[]): (id: string) => number {
  const indexes = new Map(nodes.map((node, index) => [node.id, index]));
  return (id) => indexes.get(id) ?? 0;
}

export function graphOf({ nodes, edges }: Diagram): Graph {
  const indexOf = indexer(nodes);
  const graph = new Graph({ multigraph: true }).setNodes(nodes.map((_, index) => String(index)));
  edges.forEach(({ from, to }, index) =>
    graph.setEdge(String(indexOf(from)), String(indexOf(to)), undefined, String(index)),
  );
  return graph;
}

/** The edges that close a loop: each leads back to a node on the way from the start to its own source. */
export function loopingEdges({ nodes, edges }: Diagram): Set<DiagramEdge | undefined> {
  const indexOf = indexer(nodes);
  const arcs = edges.map(({ from, to, dead }) => ({ from: indexOf(from), to: indexOf(to), dead }));
  const looping = new Set<DiagramEdge | undefined>();
  const graph = Digraph.of(nodes.length, arcs, ({ dead }) => !dead);
  depthFirst(graph, nodes.keys(), { back: (arc) => looping.add(edges[arc]) });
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
