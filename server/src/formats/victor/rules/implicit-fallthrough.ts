import { once } from '../../../base/once';
import type { FlowEdge } from '../../../workflow/flow';
import { describePart, idOf } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import { isBareEnding } from '../edits';
import { fieldsOf } from '../lower/fields';
import { chains, type VictorNode, type VictorRule, type VictorWorkflow } from '../model';
import { runOnEdge, runOnFixes } from './ending';
import { DONE, SORT, victorExample } from './example';

const SUCCESS = /^(?:completed?|done|finish(?:ed)?|success|approved)$/i;
const FAILURE = /^(?:abort(?:ed)?|fail(?:ed|ure)?|cancel(?:l?ed)?|rejected)$/i;

export const implicitFallthrough: VictorRule = {
  id: 'implicit-fallthrough',
  layer: 'structure',
  severity: 'warning',
  summary: 'A node without `next` runs on into a node that belongs to another path.',
  explanation:
    'Victor has no end marker, and leads every node without `next` to the one below it. To give a workflow two endings, point both at one final node: a bare `type: transform` does nothing. Where two paths may simply be meant to meet, the finding is information.',
  example: victorExample(`${SORT}
- id: check
  type: condition
  condition: sort
  branches:
    "true": needs_attention
    "false": approved
- id: «needs_attention»
  type: transform
  transform: status = "needs_attention"
>  next: [done]
- id: approved
  type: transform
  transform: status = "approved"${DONE.replaceAll('\n', '\n>')}`),
  workflow(workflow, { report }) {
    const { nodes } = workflow;
    const entrances = once(() => entrancesOf(workflow));
    nodes.forEach((node, from) => {
      const edge = chains(node) && !node.hasLostLinks ? runOnEdge(workflow, from) : undefined;
      const below = nodes[edge?.to ?? -1];
      if (!edge || !below) return;
      const other = entrances().get(edge.to);
      if (!(other ?? areOppositeEndings(node, below)) || isBareEnding(below) || hasOwnFinding(node)) return;
      if (entrances().get(from)?.origin === 'presumed' || other?.origin === 'presumed') return;
      const mayBeJoin = other?.link.kind === 'next' && node.type !== 'transform';
      report({
        at: node.mark,
        severity: mayBeJoin ? 'info' : undefined,
        message: `${describePart(node)} has no \`next\`, so the run goes on into ${quote(idOf(below))}.`,
        consequence: other && `That is also where ${quote(idOf(nodes[other.from]))} leads.`,
        suggestion: 'Lead it to a final node, or write the `next` that is meant.',
        related: [{ at: below.mark, message: 'This runs next.' }],
        fixes: () => runOnFixes(edge, workflow, other !== undefined),
      });
    });
  },
};

const areOppositeEndings = (node: VictorNode, below: VictorNode): boolean =>
  SUCCESS.test(idOf(node)) && FAILURE.test(idOf(below));

/** An empty or misspelt `next`. */
function hasOwnFinding(node: VictorNode): boolean {
  const isMisspelt = node.issues.some((issue) => issue.kind === 'unknown' && issue.meant?.word === 'next');
  return isMisspelt || fieldsOf(node).entries.has('next');
}

/** For each node, the most telling edge that names it. The edge that closes a loop is no other path. */
function entrancesOf({ flow, nodes, parentOf }: VictorWorkflow): Map<number, FlowEdge> {
  const loopOf = once(() => new Map(flow.loops.flatMap((loop) => loop.map((node) => [node, loop] as const))));
  const rank = ({ origin, link }: FlowEdge): number => (origin === 'presumed' ? 2 : Number(link.kind === 'choice'));
  const entrances = new Map<number, FlowEdge>();
  for (const edge of flow.edges) {
    const { from, to, origin, link } = edge;
    if (origin === 'implicit' || parentOf.has(from) || (link.kind === 'next' && nodes[from]?.decides)) continue;
    if (from >= to && (link.dead === true || (loopOf().has(to) && loopOf().get(to) === loopOf().get(from)))) continue;
    const rival = entrances.get(to);
    if (!rival || rank(edge) > rank(rival)) entrances.set(to, edge);
  }
  return entrances;
}
