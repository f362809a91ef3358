import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { sortExample } from '../example';

export const privilegedTool: Rule = {
  id: 'privileged-tool',
  layer: 'security',
  severity: 'info',
  summary: 'A node is given a privileged tool.',
  explanation:
    'A workflow with such a tool needs a person’s approval. `flowvet check --require-approval` enforces that.',
  consequence: 'The workflow needs a person’s approval before it runs.',
  example: sortExample('\n<    tools: [read, «shell»]\n>    tools: [read]'),
  part({ tools }, { report }) {
    for (const { name, traits, written, at } of tools) {
      if (written && traits?.privileged) report({ at, message: `${quote(name)} is a privileged tool.` });
    }
  },
};
