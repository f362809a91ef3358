import { doubleQuoted } from '../../../syntax/edit/print';
import { replaceSpan } from '../../../syntax/edit/text-edit';
import type { Scalar } from '../../../syntax/tree';
import { safeFix } from '../../../workflow/finding';
import { quote } from '../../../workflow/wording';
import type { VictorRule } from '../model';
import { victorExample } from './example';
import { ownScalars } from './own-scalars';

export const unreadableValue: VictorRule = {
  id: 'unreadable-value',
  layer: 'syntax',
  severity: 'error',
  summary: 'An unquoted value that Victor’s YAML reader cannot build.',
  explanation: 'In YAML 1.1 a lone `=` or `<<` is a special value, and whatever looks like a date must be one.',
  consequence: 'Victor refuses the file.',
  example: victorExample(`
- id: filter
  type: compute
  handler: data_transform
  inputs:
<    operator: «=»
>    operator: "="`),
  part(part, { report }) {
    for (const scalar of ownScalars(part).filter(isUnreadable)) {
      report({
        at: scalar,
        message: `YAML 1.1 cannot read ${quote(scalar.text)} without quotes.`,
        suggestion: 'Put it in quotes.',
        fixes: () => [safeFix('Put it in quotes', replaceSpan(scalar, doubleQuoted(scalar.text)))],
      });
    }
  },
};

function isUnreadable({ style, tag, text }: Scalar): boolean {
  if (style !== 'plain' || tag !== undefined) return false;
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return text === '=' || text === '<<';
  const date = new Date(text);
  return Number.isNaN(date.getTime()) || !date.toISOString().startsWith(text);
}
