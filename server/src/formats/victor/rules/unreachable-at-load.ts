import { cutOffGroups, describeCutOff, removalFix } from '../../../rules/structure/cut-off';
import { type Fix, unsafeFix } from '../../../workflow/finding';
import { idOf } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import { chains, type VictorRule, type VictorWorkflow } from '../model';
import { DONE, REPLY, SORT, victorExample } from './example';
import { edgesInto } from './references';

export const unreachableAtLoad: VictorRule = {
  id: 'unreachable-at-load',
  layer: 'structure',
  severity: 'error',
  summary: 'No edge that Victor keeps leads to a node.',
  explanation:
    'The loader refuses a node that nothing leads to. The compiler also refuses one that is reached only through the `next` of a condition, or from a node inside a parallel node. Only the first node of a cut-off group is reported.',
  consequence: 'Victor refuses the workflow.',
  example: victorExample(`${SORT}\n<  next: [done]\n>  next: [reply]${REPLY.replace('reply', '«reply»')}${DONE}`),
  workflow(workflow, { report }) {
    const { nodes, flow, compiled } = workflow;
    if (flow.isUncertain) return;
    for (const group of cutOffGroups(flow, compiled.graph, compiled.reached)) {
      const [first = 0] = group;
      const node = nodes[first];
      if (!node?.id) continue;
      const ignored = edgesInto(workflow, first).find(({ from, link }) => link.dead && compiled.reached[from]);
      const why = ignored ? ` The compiler ignores the edge from ${quote(idOf(nodes[ignored.from]))}.` : '';
      report({
        at: node.mark,
        message: describeCutOff(node, group, workflow) + why,
        suggestion: 'Connect it, or remove it.',
        related: ignored && [{ at: ignored.link.at, message: 'This edge is ignored.' }],
        fixes: () => [connectFix(group, workflow), removalFix(node, group, workflow)],
      });
    }
  },
};

/** Puts the group between the nearest node above that runs and what follows that node, so nothing else is cut off. */
function connectFix(group: readonly number[], workflow: VictorWorkflow): Fix | undefined {
  const { nodes, flow, compiled, parentOf, edits } = workflow;
  const [first = 0] = group;
  let from = first - 1;
  while (from >= 0 && (!compiled.reached[from] || parentOf.has(from))) from--;
  const above = nodes[from];
  if (!above || above.next.length > 1) return undefined;
  const title = `Connect it after ${quote(idOf(above))}`;
  const onward = flow.edgesFrom(from).find(({ link }) => link.kind === 'next')?.to ?? flow.end;
  const leadsOn = onward === flow.end || group.some((node) => compiled.graph.successors(node).includes(onward));
  if (leadsOn) return unsafeFix(title, edits.connect(from, first));
  const last = group.findLast((node) => !parentOf.has(node)) ?? first;
  const tail = nodes[last];
  return tail && chains(tail) ? unsafeFix(title, edits.connect(from, first), edits.connect(last, onward)) : undefined;
}
