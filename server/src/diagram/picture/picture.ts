import { type Box, round } from '../layout/geometry';
import type { Layout } from '../layout/layout';
import type { Plan, PlannedEdge } from '../layout/plan';
import type { Route } from '../layout/routes';
import type { Diagram, DiagramEdge, DiagramNode } from '../types';
import { classes, element, type SvgElement } from './element';
import { drawNode } from './node';

/** The parts of a drawing, from the back to the front. */
export interface Picture {
  readonly groups: readonly SvgElement[];
  readonly edges: readonly { edge: DiagramEdge; line: SvgElement; label: SvgElement | undefined }[];
  readonly nodes: readonly { node: DiagramNode; box: Box; element: SvgElement }[];
}

export function draw(diagram: Diagram, plan: Plan, layout: Layout): Picture {
  return {
    groups: layout.groups.map((box) => element('rect', { class: 'group', ...rectangle(box), rx: 14 })),
    edges: diagram.edges.flatMap((edge, index) => {
      const [planned, route] = [plan.edges[index], layout.edges[index]];
      return planned && route ? drawEdge(edge, planned, route) : [];
    }),
    nodes: diagram.nodes.flatMap((node, index) => {
      const box = layout.nodes[index];
      return box ? { node, box, element: drawNode(node, box) } : [];
    }),
  };
}

function drawEdge(edge: DiagramEdge, { text, loops }: PlannedEdge, route: Route): Picture['edges'][number] {
  const kinds = classes(edge.kind, edge.implicit && 'implicit', edge.dead && 'dead', loops && 'loops', edge.change);
  const line = element(
    'g',
    { class: `edge ${kinds}` },
    element('path', { class: 'line', d: route.line }),
    // A thin line over a thick one makes it double.
    edge.kind === 'fork' && !edge.dead && element('path', { class: 'core', d: route.line }),
    element('path', { class: 'arrowhead', d: route.arrowhead }),
  );
  const label = element(
    'g',
    { class: `edge-label ${kinds}` },
    element('rect', { ...rectangle(route.label), rx: 5 }),
    element('text', { class: 'centred', x: round(route.label.x), y: round(route.label.y + 4) }, text),
  );
  return { edge, line, label: text === '' ? undefined : label };
}

function rectangle({ x, y, width, height }: Box): SvgElement['attributes'] {
  return { x: round(x - width / 2), y: round(y - height / 2), width: round(width), height: round(height) };
}
