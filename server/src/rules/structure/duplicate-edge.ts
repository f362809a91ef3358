import { safeFix } from '../../workflow/finding';
import type { FlowEdge } from '../../workflow/flow';
import { idOf } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { graphExample } from '../example';

export const duplicateEdge: Rule = {
  id: 'duplicate-edge',
  layer: 'structure',
  severity: 'warning',
  summary: 'The same edge is written twice in one list.',
  explanation:
    'The second adds nothing, and often stands where another target was meant. Repeating a node’s `next_nodes` or `branches` under `edges` is not reported.',
  example: graphExample({ edges: '\n  - { source: sort, target: __end__ }\n<  - { source: sort, target: «__end__» }' }),
  workflow({ nodes, flow, edits }, { report }) {
    nodes.forEach((node, index) => {
      if (flow.live.degree(index) < 2) return;
      const seen = new Map<string, FlowEdge>();
      for (const edge of flow.edgesFrom(index)) {
        const { kind, label, target, at, member } = edge.link;
        if (edge.origin !== 'written' || !target || member?.kind !== 'element') continue;
        const identity = JSON.stringify([
          edge.to,
          kind,
          label,
          member.parent.parent?.kind === 'entry' && member.parent.parent.key.text,
        ]);
        const first = seen.get(identity);
        if (!first) {
          seen.set(identity, edge);
          continue;
        }
        report({
          at,
          message: `The edge from ${quote(idOf(node))} to ${quote(target.text)} is written twice.`,
          suggestion: 'Remove one.',
          related: [{ at: first.link.at, message: 'It is first written here.' }],
          fixes: () => [safeFix('Remove the duplicate', edits.disconnect(edge))],
        });
      }
    });
  },
};
