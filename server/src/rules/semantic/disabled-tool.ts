import type { Rule } from '../../workflow/rule';
import { sortExample } from '../example';
import { describeGrant, revokeAdvice, revokeFix } from './revoke';

export const disabledTool: Rule = {
  id: 'disabled-tool',
  layer: 'semantic',
  severity: 'error',
  summary: 'A node holds a tool that the project has disabled.',
  explanation:
    'A tool is disabled with `disabled: true` under `tools` in `flowvet.yaml`. That covers a tool that comes with a role, too.',
  example: sortExample('\n<    tools: [read, «jira»]\n>    tools: [read]', 'tools:\n  jira: { disabled: true }'),
  part({ tools }, { report }) {
    for (const tool of tools) {
      if (!tool.traits?.disabled) continue;
      report({
        at: tool.at,
        message: `${describeGrant(tool)} is disabled in this project.`,
        suggestion: revokeAdvice(tool),
        fixes: () => [revokeFix(tool)],
      });
    }
  },
};
