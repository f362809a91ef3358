import type { Diagram, DiagramEdge, DiagramNode, RunState } from './types';

/** Draws two versions as one. `changed` holds the ids of the nodes whose content differs. */
export function withChanges(before: Diagram, after: Diagram, changed: ReadonlySet<string>): Diagram {
  const nodes = merge(before.nodes, after.nodes, (node) => node.id).map((node): DiagramNode =>
    !node.change && changed.has(node.id) ? { ...node, change: 'changed' } : node,
  );
  return { name: after.name, nodes, edges: merge(before.edges, after.edges, edgeKey) };
}

/** Marks each node with the state of the step of that id. */
export function withRunStates(diagram: Diagram, states: ReadonlyMap<string, RunState>): Diagram {
  return { ...diagram, nodes: diagram.nodes.map((node) => ({ ...node, run: states.get(node.id) })) };
}

function edgeKey(edge: DiagramEdge): string {
  return JSON.stringify([edge.from, edge.to, edge.kind, edge.label]);
}

function merge<Item extends DiagramNode | DiagramEdge>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): Item[] {
  const oldKeys = new Set(before.map(keyOf));
  const newKeys = new Set(after.map(keyOf));
  const current = after.map((item) => (oldKeys.has(keyOf(item)) ? item : { ...item, change: 'added' }));
  const removed = before.filter((item) => !newKeys.has(keyOf(item))).map((item) => ({ ...item, change: 'removed' }));
  return [...current, ...removed];
}
