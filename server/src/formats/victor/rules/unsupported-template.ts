import { replaceInside } from '../../../syntax/edit/replace';
import { matchesInside } from '../../../syntax/inside-scalar';
import { fixOf } from '../../../workflow/finding';
import { quote } from '../../../workflow/wording';
import { KEY } from '../../common/placeholders';
import { fieldsOf } from '../lower/fields';
import type { VictorRule } from '../model';
import { goalExample } from './example';

const PREFIX = String.raw`(?:\$?(?:ctx|state)\.)`;
/** Each form captures the key, and then whatever else is asked of it. */
const FORMS = [
  String.raw`(?<!\$)\{\{(?!${KEY}\}\})\s*${PREFIX}?(${KEY})\s*([.|[(][^{}\n]{0,200})?\}\}`,
  String.raw`(?<![{$])\{(?=\$?${KEY}[.[])${PREFIX}?(${KEY})([.[][\w.[\]]{1,200})?\}`,
  String.raw`\$\{?(?:ctx|state)\.(${KEY})((?:\.${KEY})*)\}?`,
  String.raw`\{%[^{}\n]{1,200}%\}`,
];
const TEMPLATE = new RegExp(FORMS.join('|'), 'gu');

const isTag = ([written]: RegExpExecArray): boolean => written.startsWith('{%');

export const unsupportedTemplate: VictorRule = {
  id: 'unsupported-template',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A goal uses template syntax that Victor does not have.',
  explanation: 'A placeholder is `{{key}}` with one top-level key: no spaces, dots, filters, tags or `$ctx.`.',
  consequence: 'It reaches the model as it is written.',
  example: goalExample('Answer the urgent ones in «{{ sort }}».', 'Answer the urgent ones in {{sort}}.'),
  node(node, { report }) {
    const mayHaveOne = node.type === 'agent' && node.prose.some(({ text }) => /[{$]/.test(text));
    const goal = mayHaveOne ? fieldsOf(node).scalar('goal') : undefined;
    if (!goal) return;
    const found = matchesInside(goal, TEMPLATE);
    const firstTag = found.find(({ match }) => isTag(match));
    for (const { match, at } of found) {
      // Tags come in pairs, and all have one cause.
      if (isTag(match) && match !== firstTag?.match) continue;
      const [written] = match;
      const [key, rest] = match.slice(1).filter(Boolean);
      const meant = `{{${key ?? 'key'}}}`;
      report({
        at,
        message: `Victor does not evaluate ${quote(written)}.`,
        suggestion: `Write ${quote(meant)}${rest === undefined ? '' : ', which gives the whole value'}.`,
        fixes: () => [
          key !== undefined &&
            fixOf(
              `Change to ${quote(meant)}`,
              rest === undefined,
              replaceInside(goal, match.index, match.index + written.length, meant),
            ),
        ],
      });
    }
  },
};
