import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { describeMissing, fillFixes } from './fill';
import { graded, issuesOf } from './issues';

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
      if (issue.essential) continue;
      const suggestion = `Add \`${issue.key}\`. ${issue.shape.meta.doc}`.trim();
      report({
        ...graded(issue),
        message: describeMissing(part, issue),
        suggestion,
        fixes: (file) => fillFixes(issue, part, file, facts),
      });
    }
  },
};
