import type { Analysis } from '../check/analysis';
import { contains, endOf, inDoubt, startOf } from '../syntax/tree';
import type { Flow, FlowEdge } from '../workflow/flow';
import { idOf, type WorkflowNode } from '../workflow/model';
import { type Extent, modelOf } from './model';

export interface Hint {
  readonly offset: number;
  readonly label: string;
}

const ENDS = '→ the run ends';

/** What happens after each node where the file does not say it. */
export function hintsIn(analysis: Analysis, { start, end }: Extent): Hint[] {
  const workflows = modelOf(analysis)?.file.workflows ?? [];
  return workflows
    .filter(({ isFragment, flow }) => !isFragment && !flow.isUncertain)
    .flatMap(({ nodes, flow }) =>
      nodes.flatMap((node, index) => {
        const offset = offsetFor(node);
        if (offset === undefined || offset < start || offset > end || flow.isShadowed(index)) return [];
        return labelsOf(flow, index).map((label) => ({ offset, label }));
      }),
    );
}

function offsetFor({ id, element, syntax }: WorkflowNode): number | undefined {
  if (!id || inDoubt(syntax)) return undefined;
  return !element || contains(element, id.at) ? endOf(id.at) : startOf(element) + 1;
}

function labelsOf(flow: Flow, node: number): string[] {
  const edges = flow.edgesFrom(node);
  // A forked branch with no way on is followed by whatever follows its group.
  if (edges.length === 0) return flow.edgesTo(node).some(({ link }) => link.kind === 'fork') ? [] : [ENDS];
  const unwritten = edges.filter(
    ({ origin, link }) => origin === 'implicit' && !['failure', 'fork'].includes(link.kind),
  );
  return [...new Set(unwritten.map((edge) => labelOf(flow, edge, edges.length === 1)))];
}

function labelOf({ nodes, end }: Flow, { to, link }: FlowEdge, isOnlyWay: boolean): string {
  const label = to === end ? ENDS : `→ ${idOf(nodes[to])}`;
  if (link.kind === 'join') return `after the group ${label}`;
  return link.kind === 'choice' && !isOnlyWay && to === end ? `otherwise ${label}` : label;
}
