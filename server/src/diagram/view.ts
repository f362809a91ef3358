import type { Analysis } from '../check/analysis';
import { lastAtOrBefore } from '../syntax/search';
import { type Span, startOf } from '../syntax/tree';
import { type Diagnosis, SEVERITIES } from '../workflow/finding';
import type { Workflow } from '../workflow/model';
import { diagramOf, nodeIds } from './from-workflow';
import { nodeLocator } from './locator';
import { neighbourhood } from './neighbourhood';
import type { Diagram, DiagramNode } from './types';

export interface PlacedFinding {
  readonly finding: Diagnosis;
  /** The id of the node that it is on. */
  readonly node: string | undefined;
  /** That node, and those of its related places. */
  readonly path: readonly string[];
}

export interface MarkedDiagram {
  readonly diagram: Diagram;
  /** The worst first. */
  readonly findings: readonly PlacedFinding[];
}

/** What the graph panel shows. */
export interface DiagramView extends MarkedDiagram {
  readonly workflows: readonly string[];
  readonly workflow: number;
  readonly selected: string | undefined;
  readonly sources: readonly { readonly id: string; readonly at: Span }[];
}

export interface Focus {
  /** An offset. It chooses the workflow that it is in, over `workflow`. */
  readonly cursor?: number | undefined;
  readonly workflow?: number | undefined;
}

const MOST_LISTED_FINDINGS = 200;

/** A workflow's diagram, with each finding counted on its node. */
export function markedDiagram(analysis: Analysis, workflow: Workflow): MarkedDiagram {
  const { workflows = [], parts = [] } = analysis.file ?? {};
  const nodeAt = nodeLocator(parts, workflow);
  const findings = analysis.findings
    .filter(({ at }) => (workflows[workflowAt(workflows, startOf(at))] ?? workflow) === workflow)
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .map((finding): PlacedFinding => {
      const places = [finding, ...finding.related].map(({ at }) => ('item' in at ? nodeAt(startOf(at)) : undefined));
      return { finding, node: places[0], path: [...new Set(places)].filter((id) => id !== undefined) };
    });

  const marks = new Map<string | undefined, DiagramNode['findings']>();
  for (const { node, finding } of findings) {
    const { severity = finding.severity, count = 0 } = marks.get(node) ?? {};
    marks.set(node, { severity, count: count + 1 });
  }
  const diagram = diagramOf(workflow);
  const nodes = diagram.nodes.map((node) => ({ ...node, findings: marks.get(node.id) }));
  return { diagram: { ...diagram, nodes }, findings };
}

/** Nothing, when the text holds no workflow or is too broken to show one. */
export function diagramView(analysis: Analysis, { cursor, workflow: wanted = 0 }: Focus = {}): DiagramView | undefined {
  const { workflows = [], parts = [] } = analysis.file ?? {};
  const underCursor = cursor === undefined ? -1 : workflowAt(workflows, cursor);
  const index = underCursor >= 0 ? underCursor : Math.min(wanted, workflows.length - 1);
  const workflow = workflows[index];
  if (!workflow || analysis.document.isGarbled) return undefined;

  const locate = nodeLocator(parts, workflow);
  const selected = cursor === undefined ? undefined : locate(cursor);
  const whole = markedDiagram(analysis, workflow);
  const diagram = neighbourhood(whole.diagram, selected);
  const drawn = new Set(diagram.nodes.map(({ id }) => id));
  const ids = nodeIds(workflow);
  return {
    workflows: workflows.map(({ name }) => name ?? ''),
    workflow: index,
    diagram,
    selected,
    sources: workflow.nodes
      .map(({ mark }, node) => ({ id: ids[node] ?? '', at: mark }))
      .filter(({ id }) => drawn.has(id)),
    findings: whole.findings.filter(({ node }) => node === undefined || drawn.has(node)).slice(0, MOST_LISTED_FINDINGS),
  };
}

/** The index of the last workflow that starts at or before an offset, or -1. */
function workflowAt(workflows: readonly Workflow[], offset: number): number {
  return lastAtOrBefore(workflows, offset, ({ mark, syntax }) => Math.min(startOf(mark), startOf(syntax)));
}
