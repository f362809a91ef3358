import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { sortExample } from '../example';
import { revokeFix } from '../semantic/revoke';

export const toolNotPermitted: Rule = {
  id: 'tool-not-permitted',
  layer: 'security',
  severity: 'error',
  summary: 'A node holds a tool that its own constraints or its role forbid.',
  explanation: 'One of the two is wrong. The fix removes the tool, and never loosens the restriction.',
  example: sortExample(
    '\n    constraints: { network_allowed: false }\n<    tools: [read, «web_search»]\n>    tools: [read]',
  ),
  part({ tools }, { report }) {
    for (const tool of tools) {
      if (!tool.denial) continue;
      report({
        at: tool.at,
        message: `${quote(tool.name)} is not permitted: ${tool.denial.reason}.`,
        suggestion: 'Remove the tool, or lift the restriction.',
        related: [{ at: tool.denial.at, message: 'The restriction.' }],
        fixes: () => [revokeFix(tool)],
      });
    }
  },
};
