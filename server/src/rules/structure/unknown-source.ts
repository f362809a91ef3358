import { removeMember } from '../../syntax/edit/remove';
import { unsafeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { graphExample } from '../example';
import { retargetFixes, suggestionFor } from './unknown-node';

export const unknownSource: Rule = {
  id: 'unknown-source',
  layer: 'structure',
  severity: 'error',
  summary: 'An edge starts at a node that does not exist.',
  explanation: 'There is no `__start__` node: `entry_point` says where a run begins.',
  consequence: 'The engine refuses the file.',
  example: graphExample({
    edges: '\n<  - { source: «srot», target: __end__ }\n>  - { source: sort, target: __end__ }',
  }),
  workflow(workflow, { report }) {
    for (const unknown of workflow.flow.unknown) {
      if (unknown.use !== 'source' || unknown.isEcho) continue;
      const edge = unknown.name.scalar.parent?.parent.parent;
      report({
        at: unknown.name.at,
        message: `This edge starts at ${quote(unknown.name.text)}, but no node has that id.`,
        suggestion: suggestionFor(unknown, workflow),
        fixes: () => [...retargetFixes(unknown, workflow), edge && unsafeFix('Remove the edge', removeMember(edge))],
      });
    }
  },
};
