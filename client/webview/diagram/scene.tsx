import { type ComponentChild, h, type JSX } from 'preact';
import { isTerminal } from '../../../server/src/diagram/neighbourhood';
import { classes, type SvgElement } from '../../../server/src/diagram/picture/element';
import type { Picture } from '../../../server/src/diagram/picture/picture';
import type { DiagramEdge } from '../../../server/src/diagram/types';
import { describeNode } from '../../../server/src/diagram/words';

interface SceneProps {
  readonly picture: Picture;
  readonly selected: string | undefined;
  readonly path: readonly string[];
  /** The element id of the selected node, by which a screen reader follows the selection. */
  readonly selectedElementId: string;
}

/** The picture, with the selection and the lit path laid over it. */
export function Scene({ picture, selected, path, selectedElementId }: SceneProps): JSX.Element {
  const lit = new Set(path);
  const edgeClass = ({ from, to }: DiagramEdge): string =>
    classes(lit.has(from) && lit.has(to) && 'lit', (from === selected || to === selected) && 'near');
  return (
    <g class={classes('scene', path.length > 0 && 'has-path')}>
      {picture.groups.map(render)}
      {picture.edges.map(({ edge, line }) => (
        <g class={edgeClass(edge)}>{render(line)}</g>
      ))}
      {picture.edges.map(({ edge, label }) => label && <g class={edgeClass(edge)}>{render(label)}</g>)}
      {picture.nodes.map(({ node, element }) =>
        isTerminal(node) ? (
          render(element)
        ) : (
          <g
            id={node.id === selected ? selectedElementId : undefined}
            class={classes(lit.has(node.id) && 'lit')}
            role="option"
            aria-label={describeNode(node)}
            aria-selected={node.id === selected}
            data-node={node.id}
          >
            {render(element)}
          </g>
        ),
      )}
    </g>
  );
}

export function render(part: SvgElement | string): ComponentChild {
  return typeof part === 'string' ? part : h(part.tag, part.attributes, part.children.map(render));
}
