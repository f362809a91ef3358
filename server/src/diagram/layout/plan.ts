import { groupsOf, indexer, loopingEdges } from '../graph';
import type { Diagram } from '../types';
import { edgeText } from '../words';
import type { Extent } from './geometry';
import { EDGE_LABEL_LENGTH, labelExtent, nodeExtent } from './measure';

/** All that a layout depends on. Two diagrams with equal plans share one, whatever their marks and ids. */
export interface Plan {
  readonly nodes: readonly Extent[];
  readonly edges: readonly PlannedEdge[];
  /** Each group's nodes, by index. */
  readonly groups: readonly (readonly number[])[];
}

export interface PlannedEdge {
  readonly from: number;
  readonly to: number;
  readonly text: string;
  readonly label: Extent;
  readonly loops: boolean;
  readonly dead: boolean;
}

export function planOf(diagram: Diagram): Plan {
  const indexOf = indexer(diagram.nodes);
  const looping = loopingEdges(diagram);
  return {
    nodes: diagram.nodes.map(nodeExtent),
    edges: diagram.edges.map((edge) => {
      const loops = looping.has(edge);
      const text = edgeText(edge, loops, EDGE_LABEL_LENGTH);
      return {
        from: indexOf(edge.from),
        to: indexOf(edge.to),
        text,
        label: labelExtent(text),
        loops,
        dead: edge.dead ?? false,
      };
    }),
    groups: [...groupsOf(diagram).values()].map((members) => members.map((node) => indexOf(node.id))),
  };
}
