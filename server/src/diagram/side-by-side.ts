import type { Diagram } from './types';

/** Several workflows as one diagram, in which each one's start bears its name. */
export function sideBySide(diagrams: readonly Diagram[]): Diagram {
  if (diagrams.length === 1 && diagrams[0]) return diagrams[0];
  return {
    name: diagrams.map(({ name }) => name).join(', '),
    nodes: diagrams.flatMap(({ name, nodes }, index) =>
      nodes.map((node) => ({
        ...node,
        id: `${index} ${node.id}`,
        label: node.shape === 'start' ? name : node.label,
        group: node.group === undefined ? undefined : `${index} ${node.group}`,
      })),
    ),
    edges: diagrams.flatMap(({ edges }, index) =>
      edges.map((edge) => ({ ...edge, from: `${index} ${edge.from}`, to: `${index} ${edge.to}` })),
    ),
  };
}
