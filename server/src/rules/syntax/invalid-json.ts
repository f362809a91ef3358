import type { Rule } from '../../workflow/rule';
import { jsonErrorOf } from './json-error';
import { jsonReport } from './json-reports';

export const invalidJson: Rule = {
  id: 'invalid-json',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'A `.json` file is not valid JSON.',
  explanation:
    'JSON has no trailing commas, comments, single or curly quotes, or bare words, and a backslash in a string starts an escape. A JSON reader stops at the first one.',
  consequence: 'A JSON reader rejects the file.',
  example: {
    format: 'graph',
    path: 'triage.json',
    text: `
{
  "name": "triage",
  "entry_point": "sort",
  "nodes": [{ "id": "sort", "type": "agent", "role": "analyst", "goal": "Sort the new tickets." }],
<  "edges": [{ "source": "sort", "target": "__end__" }]«,»
>  "edges": [{ "source": "sort", "target": "__end__" }]
}
`,
  },
  file({ document }, { facts, report }) {
    const error = jsonErrorOf(document, facts);
    if (error) report(jsonReport(error, document));
  },
};
