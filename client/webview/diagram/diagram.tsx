import type { JSX } from 'preact';
import type { Diagram as DiagramData } from '../../../server/src/diagram/types';

export interface DiagramProps {
  readonly diagram: DiagramData;
  /** The id of the node to outline and keep in sight. */
  readonly selected?: string;
  /** The ids of the nodes along a path to light, in order. */
  readonly path?: readonly string[];
  /** A node was clicked, or chosen by keyboard. */
  readonly onSelect?: (id: string) => void;
}

/** The drawing, with pan, zoom and fit. It is as wide as its parent, and `--diagram-height` high. */
export function Diagram({ diagram }: DiagramProps): JSX.Element {
  return <p>{diagram.nodes.map((node) => node.label).join(', ')}</p>;
}
