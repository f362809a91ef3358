import type { Rule } from '../../workflow/rule';
import { sortExample } from '../example';
import { describeGrant, revokeAdvice, revokeFix } from '../semantic/revoke';

export const networkInAirgap: Rule = {
  id: 'network-in-airgap',
  layer: 'security',
  severity: 'error',
  summary: 'A node holds a network tool in an air-gapped project.',
  explanation:
    'Reported only with `airgapped: true` in `flowvet.yaml`. It covers tools that exist to reach the network, and not every tool that could.',
  example: sortExample('\n<    tools: [read, «web_search»]\n>    tools: [read]', 'airgapped: true'),
  part({ tools }, { facts, report }) {
    if (!facts.policy.airgapped) return;
    for (const tool of tools) {
      if (!tool.traits?.network) continue;
      report({
        at: tool.at,
        message: `${describeGrant(tool)} reaches the network, but this project is air-gapped.`,
        suggestion: revokeAdvice(tool),
        fixes: () => [revokeFix(tool)],
      });
    }
  },
};
