import { CORE, PYYAML } from '../../../syntax/dialect';
import { doubleQuoted } from '../../../syntax/edit/print';
import { replaceSpan } from '../../../syntax/edit/text-edit';
import type { Scalar } from '../../../syntax/tree';
import { unsafeFix } from '../../../workflow/finding';
import { quote } from '../../../workflow/wording';
import type { VictorRule } from '../model';
import { victorExample } from './example';
import { ownScalars } from './own-scalars';

export const surprisingScalar: VictorRule = {
  id: 'surprising-scalar',
  layer: 'syntax',
  severity: 'warning',
  summary: 'Victor’s YAML 1.1 reads an unquoted value as something other than it seems.',
  explanation:
    '`22:22` is a number in base 60 and `010` one in base 8. `on`, `no` and their kin are booleans, and `1e3` is text. Those that may well be meant so are only information.',
  example: victorExample(`
- id: wait
  type: compute
  handler: retry_with_backoff
  inputs:
<    until: «22:30»
>    until: "22:30"`),
  part(part, { report }) {
    for (const scalar of ownScalars(part)) {
      if (!isSurprising(scalar) || part.names.some((name) => name.scalar === scalar)) continue;
      if (part.issues.some((issue) => 'node' in issue && issue.node === scalar)) continue;
      const value = PYYAML.scalar(scalar);
      const reading =
        typeof value === 'string' ? 'text, not as a number' : `the ${typeof value} ${quote(String(value))}`;
      const meant = typeof value === 'string' ? String(Number(value)) : doubleQuoted(scalar.text);
      const isFileMode = /^0[0-7]{3}$/.test(scalar.text);
      report({
        at: scalar,
        severity: typeof value === 'number' && !isFileMode ? undefined : 'info',
        message: `Victor reads ${quote(scalar.text)} as ${reading}.`,
        suggestion: `If that is not meant, write ${quote(meant)}.`,
        fixes: () => [unsafeFix(`Change to ${quote(meant)}`, replaceSpan(scalar, meant))],
      });
    }
  },
};

/** `1_000` and dates differ between the versions too, but mean what they look like. */
function isSurprising(scalar: Scalar): boolean {
  if (scalar.style !== 'plain' || !/^(?:[-+]?\d[\d.:]*(?:e\d+)?|yes|no|on|off)$/i.test(scalar.text)) return false;
  return PYYAML.scalar(scalar) !== CORE.scalar(scalar) && !/^0\d*[89]/.test(scalar.text);
}
