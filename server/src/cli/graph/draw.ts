import { toMermaid } from '../../diagram/mermaid';
import { exceeds, type Size, sizeOf } from '../../diagram/neighbourhood';
import { sideBySide } from '../../diagram/side-by-side';
import { markedDiagram } from '../../diagram/view';
import { type OpenWorkflow, openWorkflow, requireKnownFormat } from '../../project/open-workflow';
import { Project } from '../../project/project';
import type { Workflow } from '../../workflow/model';
import { UserError } from '../../workflow/user-error';
import { listOf, quote } from '../../workflow/wording';

export interface GraphOptions {
  readonly format: 'mermaid' | 'svg';
  readonly workflow?: string;
  readonly as?: string;
  readonly config?: string;
}

/** dagre recurses along a chain, and takes minutes on a dense graph. */
const SVG_LIMIT: Size = { nodes: 1000, edges: 2000 };

export async function drawFile(path: string, options: GraphOptions): Promise<string> {
  requireKnownFormat(options.as);
  const file = await openWorkflow(path, {
    format: options.as,
    project: new Project({ configurationPath: options.config }),
  });
  const workflows = chooseWorkflows(file, options.workflow);
  const diagram = sideBySide(workflows.map((workflow) => markedDiagram(file.analysis, workflow).diagram));
  if (options.format === 'mermaid') return toMermaid(diagram);

  const size = sizeOf(diagram);
  if (exceeds(size, SVG_LIMIT)) {
    throw new UserError(
      `${path} has ${size.nodes} nodes and ${size.edges} edges, and an SVG is limited to ${SVG_LIMIT.nodes} and ${SVG_LIMIT.edges}. Use --format mermaid.`,
    );
  }
  const { toSvg } = await import('../../diagram/svg');
  return toSvg(diagram);
}

function chooseWorkflows({ path, analysis }: OpenWorkflow, name: string | undefined): readonly Workflow[] {
  const workflows = analysis.file?.workflows ?? [];
  if (analysis.document.isGarbled || workflows.every(({ nodes }) => nodes.length === 0)) {
    throw new UserError(`${path} has no nodes that can be read. \`flowvet check\` says what is wrong with it.`);
  }
  if (name === undefined) return workflows;
  const chosen = workflows.filter((workflow) => workflow.name === name);
  if (chosen.length > 0) return chosen;
  const names = workflows.flatMap((workflow) => workflow.name ?? []);
  const advice = names.length > 0 ? `Choose ${listOf(names)}.` : 'Leave out --workflow.';
  throw new UserError(`${path} has no workflow named ${quote(name)}. ${advice}`);
}
