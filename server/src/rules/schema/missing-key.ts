import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { missingReport } from './fill';
import { issuesOf } from './issues';

export const missingKey: Rule = {
  id: 'missing-key',
  layer: 'schema',
  severity: 'error',
  summary: 'A required key is absent.',
  explanation:
    'The finding is marked on the node’s `id`. The fix fills in a likely value: a type from the node’s other keys, or the first node as the entry.',
  consequence: 'The engine refuses the file.',
  example: graphExample({
    nodes: '\n  - id: «sort»\n>    type: agent\n    role: analyst\n    goal: Sort the new tickets.',
  }),
  part(part, { facts, report }) {
    for (const issue of issuesOf(part, 'missing')) {
      if (!issue.essential) report(missingReport(issue, part, facts, 'Add'));
    }
  },
};
