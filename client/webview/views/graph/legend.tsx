import type { JSX } from 'preact';
import { drawShield } from '../../../../server/src/diagram/picture/node';
import type { Diagram, DiagramEdge } from '../../../../server/src/diagram/types';
import { render } from '../../diagram/scene';

const LINES: readonly { style: string; name: string; meaning: string; isUsed: (edge: DiagramEdge) => boolean }[] = [
  {
    style: 'implicit',
    name: 'implicit',
    meaning: 'The engine adds this edge. The file does not say so.',
    isUsed: (edge) => edge.implicit === true,
  },
  {
    style: 'dead',
    name: 'never taken',
    meaning: 'The file has this edge. The engine never takes it.',
    isUsed: (edge) => edge.dead === true,
  },
  { style: 'fork', name: 'parallel', meaning: 'All of these run.', isUsed: (edge) => edge.kind === 'fork' },
];

/** Explains the marks that this diagram uses and that carry no words of their own. */
export function Legend({ diagram }: { diagram: Diagram }): JSX.Element {
  return (
    <ul class="graph-legend" aria-label="Legend">
      {LINES.filter(({ isUsed }) => diagram.edges.some(isUsed)).map(({ style, name, meaning }) => (
        <li title={meaning}>
          <svg class="drawing" width="22" height="18" aria-hidden="true">
            <g class={`edge ${style}`}>
              <path class="line" d="M1 9h20" />
              {style === 'fork' && <path class="core" d="M1 9h20" />}
            </g>
          </svg>
          {name}
        </li>
      ))}
      {diagram.nodes.some(({ traits }) => traits?.includes('privileged')) && (
        <li title="It holds a privileged tool, such as a shell.">
          <svg class="drawing" width="16" height="18" viewBox="-10 -12 20 24" aria-hidden="true">
            {render(drawShield(0, 0))}
          </svg>
          privileged
        </li>
      )}
    </ul>
  );
}
