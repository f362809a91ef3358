import type { Related } from '../../workflow/finding';
import { idOf, type Workflow, type WorkflowNode } from '../../workflow/model';
import type { ToolGrant } from '../../workflow/tools';
import { pathOf, quote } from '../../workflow/wording';

/** Of a longer path only the end is shown, which also keeps thousands of findings linear. */
export const LONGEST_PATH = 30;

export function placesOn({ nodes }: Workflow, path: readonly number[]): Related[] {
  return path.flatMap((node, step) => {
    const at = nodes[node]?.mark;
    return at ? [{ at, message: `Step ${step + 1} of the path: ${quote(idOf(nodes[node]))}.` }] : [];
  });
}

export const describePath = ({ nodes }: Workflow, path: readonly number[]): string =>
  pathOf(path.map((node) => idOf(nodes[node])));

export const privilegedToolOf = (node: WorkflowNode | undefined): ToolGrant | undefined =>
  node?.tools.find(({ traits, denial }) => traits?.privileged && !denial);

/** The tool that makes a node worth a person's approval. */
export const riskyToolOf = (node: WorkflowNode | undefined): ToolGrant | undefined =>
  privilegedToolOf(node) ?? node?.tools.find(({ traits, denial }) => traits?.destructive && !denial);

export function describeHolder(node: WorkflowNode | undefined, { name, role }: ToolGrant): string {
  return `${quote(idOf(node))}, which holds ${quote(name)}${role === undefined ? '' : ` through the role ${quote(role)}`}`;
}
