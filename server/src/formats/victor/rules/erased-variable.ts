import { replaceInside } from '../../../syntax/edit/replace';
import { matchesInside } from '../../../syntax/inside-scalar';
import type { Scalar } from '../../../syntax/tree';
import { unsafeFix } from '../../../workflow/finding';
import { quote } from '../../../workflow/wording';
import { BRACED_VARIABLE } from '../environment';
import type { VictorRule } from '../model';
import { goalExample } from './example';
import { ownScalars } from './own-scalars';

export const erasedVariable: VictorRule = {
  id: 'erased-variable',
  layer: 'semantic',
  severity: 'warning',
  summary: '`${NAME}` is replaced at load time, by nothing if the environment lacks it.',
  explanation:
    'That holds in every value, shell commands included, and there is no escape. A name in capitals is probably meant as an environment variable, so it is only information; `${NAME:-default}` silences it.',
  consequence: 'Unless that variable is set, Victor replaces it by nothing as it loads the file.',
  example: goalExample('Answer the urgent ones in «${sort}».', 'Answer the urgent ones in {{sort}}.'),
  part(part, { report }) {
    for (const scalar of ownScalars(part)) {
      if (!scalar.text.includes('${')) continue;
      for (const { match, at } of matchesInside(scalar, BRACED_VARIABLE)) {
        const [written, name = '', fallback] = match;
        if (fallback !== undefined) continue;
        const end = match.index + written.length;
        const isCapitals = name === name.toUpperCase();
        const meant = isCapitals ? undefined : meantForm(name, scalar, end);
        report({
          at,
          severity: isCapitals ? 'info' : undefined,
          message: `${quote(written)} reads the environment, not the state or the shell.`,
          suggestion: meant ? `Write ${quote(meant)}.` : `Give it a default: ${quote(`\${${name}:-value}`)}.`,
          fixes: () => [
            meant !== undefined &&
              unsafeFix(`Change to ${quote(meant)}`, replaceInside(scalar, match.index, end, meant)),
          ],
        });
      }
    }
  },
};

/** A placeholder in a goal, and in a command the form that is left for the shell. */
function meantForm(name: string, { parent, text }: Scalar, end: number): string | undefined {
  const key = parent?.kind === 'entry' ? parent.key.text : '';
  if (key === 'goal') return `{{${name}}}`;
  return /^(?:command|cmd|script)$/.test(key) && !/\w/.test(text.charAt(end)) ? `$${name}` : undefined;
}
