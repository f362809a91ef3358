import { replaceInside } from '../../../syntax/edit/replace';
import { spansInside } from '../../../syntax/inside-scalar';
import { unsafeFix } from '../../../workflow/finding';
import { quote } from '../../../workflow/wording';
import { storesCode, storesNull, withPlainKeys } from '../expression/intent';
import { isWord, parseLiteral } from '../expression/literal';
import type { VictorRule } from '../model';
import { transformExample } from './example';

export const misreadTransform: VictorRule = {
  id: 'misread-transform',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A transform stores its own source text, or null.',
  explanation:
    'The right side is a literal, or `ctx.` and one key. So `n = n + 1` stores the text `n + 1`, and `n = ctx.n + 1` looks for a key named `n + 1`. Anything that computes needs a registered function.',
  example: transformExample('order = «$ctx.sort»', 'order = ctx.sort'),
  node({ transformation }, { report }) {
    const { scalar, assignment } = transformation ?? {};
    if (!scalar || !assignment || !(storesCode(assignment) || storesNull(assignment))) return;
    const { key, value, source } = assignment;
    const [from, to] = [value.offset, value.offset + value.text.length];
    const meant = source ? undefined : meantValue(value.text);
    report({
      at: spansInside(scalar)(from, to),
      message: source ? `Victor looks ${quote(source.text)} up as one key.` : 'Victor does not evaluate this.',
      consequence: `${quote(key.text)} becomes ${source ? 'null' : `the text ${quote(String(parseLiteral(value.text)))}`}.`,
      suggestion: 'Store a literal, copy one key with `ctx.key`, or register a function.',
      fixes: () => [
        meant !== undefined && unsafeFix(`Change to ${quote(meant)}`, replaceInside(scalar, from, to, meant)),
      ],
    });
  },
};

function meantValue(text: string): string | undefined {
  if (text === 'null') return 'none';
  const key = withPlainKeys(text);
  return isWord(key) ? `ctx.${key}` : undefined;
}
