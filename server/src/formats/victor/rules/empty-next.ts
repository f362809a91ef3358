import { markOf } from '../../../syntax/tree';
import { idOf } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import { isBareEnding } from '../edits';
import type { VictorRule } from '../model';
import { runOnEdge, runOnFixes } from './ending';
import { REPLY, SORT, victorExample } from './example';
import { edgesInto } from './references';

export const emptyNext: VictorRule = {
  id: 'empty-next',
  layer: 'structure',
  severity: 'warning',
  summary: '`next: []` stands on a node that is not the last.',
  explanation: 'An empty list counts as no `next` at all. To end a run in mid-list, point at a final node.',
  example: victorExample(`${SORT}\n<  next: «[]»\n>  next: [reply]${REPLY}`),
  workflow(workflow, { report }) {
    const { nodes } = workflow;
    nodes.forEach(({ emptyNext: entry }, from) => {
      const edge = entry && runOnEdge(workflow, from);
      if (!edge || isBareEnding(nodes[edge.to])) return;
      report({
        at: markOf(entry),
        message: 'An empty `next` does not end the run.',
        consequence: `It goes on into ${quote(idOf(nodes[edge.to]))}, the next node in the list.`,
        suggestion: 'Lead it to a final node, or write the `next` that is meant.',
        fixes() {
          const isOtherPath = edgesInto(workflow, edge.to).some(({ origin }) => origin === 'written');
          return runOnFixes(edge, workflow, isOtherPath);
        },
      });
    });
  },
};
