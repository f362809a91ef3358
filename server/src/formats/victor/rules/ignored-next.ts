import { once } from '../../../base/once';
import { removeMember } from '../../../syntax/edit/remove';
import { type Edits, together } from '../../../syntax/edit/text-edit';
import { unsafeFix } from '../../../workflow/finding';
import type { FlowEdge } from '../../../workflow/flow';
import { idOf } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import { setKey } from '../edits';
import { fieldsOf } from '../lower/fields';
import type { VictorRule, VictorWorkflow } from '../model';
import { DONE, REPLY, SORT, victorExample } from './example';
import { edgesInto } from './references';

export const ignoredNext: VictorRule = {
  id: 'ignored-next',
  layer: 'structure',
  severity: 'warning',
  summary: 'A target under `next` is never followed.',
  explanation:
    'The graph engine follows only the first id of `next`, and ignores the `next` of a condition and of a node inside a parallel node. To run several nodes, use a parallel node. Where such a node names what follows its group anyway, the finding is information.',
  example: victorExample(`${SORT}\n<  next: [reply, «done»]\n>  next: [reply]${REPLY}${DONE}`),
  workflow(workflow, { report }) {
    const { flow, nodes, parentOf, compiled } = workflow;
    // A node's edges share one fix, which reads them all.
    const inParallel = new Map<number, () => Edits>();
    for (const edge of flow.edges) {
      const { from, to, link, origin } = edge;
      const node = link.dead && link.kind === 'next' && origin === 'written' ? nodes[from] : undefined;
      if (!node) continue;
      const parent = parentOf.get(from);
      const isOrdinary = parent === undefined && !node.decides;
      // An edge into a group, and a node that only this edge leads to, have findings of their own.
      if ((isOrdinary && parentOf.has(to)) || !compiled.reached[to]) continue;
      const member = node.next.length === 1 ? fieldsOf(node).entry('next') : link.member;
      const isOnlyWay = isOrdinary && flow.reversed.degree(to) === 0;
      if (!inParallel.has(from))
        inParallel.set(
          from,
          once(() => parallelEdits(from, workflow)),
        );
      report({
        at: link.at,
        severity: parent !== undefined && flow.live.successors(from).includes(to) ? 'info' : undefined,
        message: `The edge to ${quote(idOf(nodes[to]))} is never followed.`,
        consequence: reasonFor(edge, workflow),
        suggestion: isOrdinary ? 'Chain the nodes, or run them from a parallel node.' : 'Remove it.',
        fixes: () => [
          isOrdinary && unsafeFix('Run them all from a parallel node', inParallel.get(from)?.()),
          !isOnlyWay && member && unsafeFix('Remove the edge', removeMember(member)),
        ],
      });
    }
  },
};

function reasonFor({ from }: FlowEdge, { nodes, parentOf }: VictorWorkflow): string {
  const parent = nodes[parentOf.get(from) ?? -1];
  if (parent) return `This node runs inside ${quote(idOf(parent))}, whose own \`next\` decides what follows.`;
  return nodes[from]?.decides
    ? 'A condition follows only its `branches`.'
    : 'Victor follows only the first id of `next`.';
}

/** Possible where nothing else leads to the targets, and they all lead to one node. */
function parallelEdits(from: number, workflow: VictorWorkflow): Edits {
  const { nodes, flow, edits } = workflow;
  const node = nodes[from];
  const children = node?.next.map(({ target }) => flow.indexOf.get(target?.identity ?? '') ?? -1) ?? [];
  const isPlain = (child: number): boolean =>
    nodes[child]?.next.length === 1 && !nodes[child].decides && edgesInto(workflow, child).length === 1;
  const onward = new Set(children.map((child) => nodes[child]?.next[0]?.target?.text ?? ''));
  if (!node?.id || onward.size > 1 || !children.every(isPlain)) return undefined;
  const id = edits.freeId(`after_${node.id.text}`);
  const group = {
    id,
    type: 'parallel',
    parallel_nodes: children.map((child) => idOf(nodes[child])),
    next: [...onward],
  };
  return together([setKey(node, 'next', [id]), edits.insertAfter(from, [group])]);
}
