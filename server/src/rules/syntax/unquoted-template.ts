import { doubleQuoted } from '../../syntax/edit/print';
import { replaceSpan } from '../../syntax/edit/text-edit';
import { sourceOf } from '../../syntax/tree';
import { safeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { goalExample } from '../example';
import { problemsOf, REFUSED } from './problems';

export const unquotedTemplate: Rule = {
  id: 'unquoted-template',
  layer: 'syntax',
  severity: 'error',
  summary: 'A value starts with `{{` and has no quotes.',
  explanation:
    'To YAML, `{` opens a map. A template at the start of a value therefore becomes a map inside a map, or a syntax error.',
  consequence: 'The engine gets a map where it needs text.',
  example: goalExample('    goal: «{{task}}»', '    goal: "{{task}}"'),
  file(file, { report }) {
    for (const { at, parses } of problemsOf(file, 'unquoted-template')) {
      const written = sourceOf(at);
      const quoted = written.includes('"') && !written.includes("'") ? `'${written}'` : doubleQuoted(written);
      report({
        at,
        message: `${quote(written)} has no quotes, so YAML reads its braces as a map.`,
        ...(!parses && { severity: 'critical', consequence: REFUSED }),
        suggestion: 'Put it in quotes.',
        fixes: () => [!written.includes('\n') && safeFix('Put the template in quotes', replaceSpan(at, quoted))],
      });
    }
  },
};
