import { replaceSpan, type TextEdit } from '../../syntax/edit/text-edit';
import { sourceOf } from '../../syntax/tree';
import { safeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { goalExample } from '../example';
import { problemsOf } from './problems';

export const noBreakSpace: Rule = {
  id: 'no-break-space',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'Indentation holds a no-break space.',
  explanation:
    'Text that is copied from a web page or a chat often has U+00A0 in place of spaces. It looks the same, but YAML reads it as the first letter of a key.',
  consequence: 'The engine rejects the file, or reads another structure.',
  example: goalExample('«  \u00A0\u00A0»goal: Sort the new tickets.', '    goal: Sort the new tickets.'),
  file(file, { report }) {
    const problems = problemsOf(file, 'no-break-space');
    const [first] = problems;
    if (!first) return;
    const spaced = (): TextEdit[][] =>
      problems.map(({ at }) => replaceSpan(at, sourceOf(at).replaceAll('\u00A0', ' ')));
    report({
      at: first.at,
      message: first.message,
      suggestion: 'Use ordinary spaces.',
      fixes: () => [safeFix('Use ordinary spaces', ...spaced())],
    });
  },
};
