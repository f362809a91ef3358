import { Graph } from '@dagrejs/graphlib';
import type { Diagram, DiagramEdge, DiagramNode } from './types';

/** A diagram's structure, for walking. Its nodes are the indexes of the diagram's, since an id may be any text. */
export function graphOf({ nodes, edges }: Pick<Diagram, 'nodes' | 'edges'>): Graph<unknown, unknown, DiagramEdge> {
  const graph = new Graph<unknown, unknown, DiagramEdge>({ multigraph: true });
  const names = new Map(nodes.map((node, index) => [node.id, String(index)]));
  for (const name of names.values()) graph.setNode(name);
  edges.forEach((edge, index) => {
    const [from, to] = [names.get(edge.from), names.get(edge.to)];
    if (from !== undefined && to !== undefined) graph.setEdge(from, to, edge, String(index));
  });
  return graph;
}

/** The edges that close a loop: each leads back to a node on the way from the start to its own source. */
export function loopingEdges(diagram: Diagram): Set<DiagramEdge> {
  const graph = graphOf({ nodes: diagram.nodes, edges: diagram.edges.filter((edge) => !edge.dead) });
  const looping = new Set<DiagramEdge>();
  const states = new Map<string, 'open' | 'done'>();
  const open = (name: string): { name: string; untried: ReturnType<typeof graph.edges> } => {
    states.set(name, 'open');
    return { name, untried: (graph.outEdges(name) ?? []).toReversed() };
  };
  // A stack of its own, because a long chain would overflow the call stack.
  for (const root of graph.nodes()) {
    const way = states.has(root) ? [] : [open(root)];
    for (let last = way.at(-1); last; last = way.at(-1)) {
      const edge = last.untried.pop();
      if (!edge) {
        states.set(last.name, 'done');
        way.pop();
      } else if (states.get(edge.w) === 'open') {
        looping.add(graph.edge(edge));
      } else if (!states.has(edge.w)) {
        way.push(open(edge.w));
      }
    }
  }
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
