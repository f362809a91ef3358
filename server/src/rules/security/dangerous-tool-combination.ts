import { rememberingFilter } from '../../base/remembering';
import type { WorkflowNode } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import type { ToolGrant } from '../../workflow/tools';
import { quote } from '../../workflow/wording';
import { sortExample } from '../example';
import { revokeFix } from '../semantic/revoke';

const armedAmong = rememberingFilter(({ tools }: WorkflowNode) => tools.some(({ traits }) => traits?.shell));

export const dangerousToolCombination: Rule = {
  id: 'dangerous-tool-combination',
  layer: 'security',
  severity: 'critical',
  summary: 'A shell is combined with a tool that deletes files.',
  explanation:
    'A tool whose purpose is to delete counts anywhere in the workflow. A general writing tool that can delete too, such as `write`, counts only on the node that holds the shell.',
  consequence: 'Together they can destroy data and hide the traces.',
  example: sortExample('\n<    tools: [fs, «shell»]\n>    tools: [fs]'),
  workflow({ nodes }, { report }) {
    const armed = armedAmong(nodes);
    const deleter =
      armed.length > 0
        ? nodes.flatMap(({ tools }) => tools).find(({ traits }) => traits?.deletes === 'mainly')
        : undefined;
    for (const node of armed) {
      const shell = node.tools.find(({ traits }) => traits?.shell);
      const partner = shell && (ownDeleter(node) ?? deleter);
      if (!shell || !partner) continue;
      report({
        at: shell.at,
        message: `${quote(shell.name)} is combined with ${quote(partner.name)}, which can delete files.`,
        suggestion: 'Remove one, or split the work between workflows.',
        related: [{ at: partner.at, message: `${quote(partner.name)} is granted here.` }],
        fixes: () => [revokeFix(shell), revokeFix(partner)],
      });
    }
  },
};

const ownDeleter = ({ tools }: WorkflowNode): ToolGrant | undefined => tools.find(({ traits }) => traits?.deletes);
