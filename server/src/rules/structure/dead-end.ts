import { unsafeFix } from '../../workflow/finding';
import type { Flow } from '../../workflow/flow';
import { describePart } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { graphExample, SORT_AND_REPLY } from '../example';

export const deadEnd: Rule = {
  id: 'dead-end',
  layer: 'structure',
  severity: 'warning',
  summary: 'A node has no way out.',
  explanation:
    'Only an edge to `__end__` says that a run is meant to end. A parallel node’s children need no edge of their own.',
  consequence: 'The run stops there without reaching its end.',
  example: graphExample({
    nodes: SORT_AND_REPLY.replace('id: reply', 'id: «reply»'),
    edges: '\n  - { source: sort, target: reply }\n>  - { source: reply, target: __end__ }',
  }),
  workflow({ nodes, flow, edits }, { report }) {
    if (flow.isUncertain) return;
    nodes.forEach((node, index) => {
      if (!flow.reachable[index] || !node.id || !isDeadEnd(flow, index)) return;
      report({
        at: node.mark,
        message: `${describePart(node)} has no way out.`,
        suggestion: 'Lead it to another node, or to the end.',
        fixes: () => [unsafeFix('End the run after it', edits.connect(index, flow.end))],
      });
    });
  },
};

/** A group that leads nowhere is reported once, on the node that forks. */
function isDeadEnd(flow: Flow, node: number): boolean {
  const { live } = flow;
  if (live.degree(node) > 0 && !flow.nodes[node]?.fanOut) return false;
  const leadsNowhere = flow
    .edgesFrom(node)
    .every(({ link, to }) => link.kind === 'fork' && to !== flow.end && live.degree(to) === 0);
  return leadsNowhere && !flow.edgesTo(node).some(({ link }) => link.kind === 'fork');
}
