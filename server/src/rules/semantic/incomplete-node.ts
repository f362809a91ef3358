import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { describeMissing, fillFixes } from '../schema/fill';
import { graded, issuesOf } from '../schema/issues';

export const incompleteNode: Rule = {
  id: 'incomplete-node',
  layer: 'semantic',
  severity: 'error',
  summary: 'A node or step lacks the part that its type works with.',
  explanation:
    'An agent needs a role and a goal, a condition its branches, a loop something to go over, and so on. An empty value counts as missing. The fix uses a declared handler or transform where the project has some, and a placeholder otherwise.',
  consequence: 'It cannot run.',
  example: graphExample({
    nodes: '\n  - id: «sort»\n    type: agent\n    role: analyst\n>    goal: Sort the new tickets.',
  }),
  part(part, { facts, report }) {
    for (const issue of issuesOf(part, 'missing')) {
      if (!issue.essential) continue;
      const suggestion = `Fill in \`${issue.key}\`. ${issue.shape.meta.doc}`.trim();
      report({
        ...graded(issue),
        message: describeMissing(part, issue),
        suggestion,
        fixes: (file) => fillFixes(issue, part, file, facts),
      });
    }
  },
};
