import { appendTo } from '../../../syntax/edit/insert';
import { replaceInside } from '../../../syntax/edit/replace';
import type { Fields } from '../../../syntax/fields';
import { matchesInside } from '../../../syntax/inside-scalar';
import type { Scalar } from '../../../syntax/tree';
import { type Fix, unsafeFix } from '../../../workflow/finding';
import { counted, quote } from '../../../workflow/wording';
import { KEY } from '../../common/placeholders';
import { fieldsOf } from '../lower/fields';
import type { VictorRule } from '../model';
import { SORT, victorExample } from './example';

const PLACEHOLDER = new RegExp(String.raw`(?<![{$])\{(?:\{\s*)?(${KEY})[\w.[\]]{0,200}\s*\}\}?|\$ctx\.(${KEY})`, 'gu');

export const placeholderInPrompt: VictorRule = {
  id: 'placeholder-in-prompt',
  layer: 'semantic',
  severity: 'warning',
  summary: 'The prompt of a hitl node has placeholders.',
  explanation: 'Victor fills in nothing there. List the values that the person needs under `context_keys`.',
  consequence: 'The person sees the name, and not the value.',
  example: victorExample(`${SORT}
- id: ask
  type: hitl
<  prompt: Is «{sort}» the right order?
>  prompt: Is this the right order?
>  context_keys: [sort]`),
  node(node, { report }) {
    const fields = node.humanGate && fieldsOf(node);
    const prompt = fields?.scalar('prompt');
    const found = prompt ? matchesInside(prompt, PLACEHOLDER) : [];
    const [first, ...others] = found;
    if (!fields || !prompt || !first) return;
    const more = others.length > 0 ? `, nor ${counted(others.length, 'other placeholder')} of this prompt` : '';
    report({
      at: first.at,
      message: `Victor does not fill in ${quote(first.match[0])}${more}.`,
      suggestion: 'Show the values with `context_keys`.',
      related: others.map(({ at }) => ({ at, message: 'Nor this one.' })),
      fixes: () => [contextFix(prompt, fields)],
    });
  },
};

function contextFix(prompt: Scalar, fields: Fields): Fix | undefined {
  const matches = [...prompt.text.matchAll(PLACEHOLDER)];
  const keyOf = (match: RegExpExecArray): string => match[1] ?? match[2] ?? '';
  const shown = fields.scalars('context_keys').map(({ text }) => text);
  const missing = [...new Set(matches.map(keyOf))].filter((key) => !shown.includes(key));
  return unsafeFix(
    'Point to `context_keys` instead',
    ...matches.map((match) =>
      replaceInside(prompt, match.index, match.index + match[0].length, `(see ${keyOf(match)})`),
    ),
    missing.length > 0 ? fields.mapping && appendTo(fields.mapping, 'context_keys', missing) : [],
  );
}
