import { type ParseError, printParseErrorCode, visit } from 'jsonc-parser';
import { trimmedEnd } from '../../syntax/lines';
import { safeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';

export const invalidJson: Rule = {
  id: 'invalid-json',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'A `.json` file is valid YAML but not valid JSON.',
  explanation:
    'JSON has no trailing commas, comments, single quotes or bare words. A JSON reader stops at the first one.',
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
    const { text, whole: item } = document;
    const error = facts.isJson && document.problems.length === 0 ? firstError(text) : undefined;
    if (!error) return;
    const previous = trimmedEnd(text, 0, error.offset) - 1;
    if (text[previous] === ',' && /[\]}]/.test(text.charAt(error.offset))) {
      const comma = { start: previous, end: previous + 1 };
      const fixes = [safeFix('Remove the comma', [{ ...comma, text: '' }])];
      report({ at: { item, ...comma }, message: 'JSON allows no comma before a closing bracket.', fixes: () => fixes });
      return;
    }
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    report({
      at: { item, start: error.offset, end: error.offset + error.length },
      message: `This is not JSON: ${cause}.`,
    });
  },
};

function firstError(text: string): ParseError | undefined {
  let first: ParseError | undefined;
  const onError = (error: ParseError['error'], offset: number, length: number): void => {
    first ??= { error, offset, length };
  };
  visit(text.replace(/^\uFEFF/, ' '), { onError }, { disallowComments: true });
  return first;
}
