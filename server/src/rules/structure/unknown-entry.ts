import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { graphExample } from '../example';
import { retargetFixes, suggestionFor } from './unknown-node';

export const unknownEntry: Rule = {
  id: 'unknown-entry',
  layer: 'structure',
  severity: 'critical',
  summary: 'The workflow starts at a node that does not exist.',
  explanation: 'The rest of the graph is checked as if it started at the node that was probably meant.',
  consequence: 'No run can start.',
  example: graphExample({ top: '\n<entry_point: «start»\n>entry_point: sort' }),
  workflow(workflow, { report }) {
    for (const unknown of workflow.flow.unknown) {
      if (unknown.use !== 'entry' || unknown.isEcho) continue;
      report({
        at: unknown.name.at,
        message: `The workflow starts at ${quote(unknown.name.text)}, but no node has that id.`,
        suggestion: suggestionFor(unknown, workflow),
        fixes: () => retargetFixes(unknown, workflow),
      });
    }
  },
};
