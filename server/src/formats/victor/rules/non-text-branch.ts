import { PYYAML } from '../../../syntax/dialect';
import { setScalar } from '../../../syntax/edit/replace';
import { unsafeFix } from '../../../workflow/finding';
import { quote } from '../../../workflow/wording';
import { liveBranch } from '../lower/decision';
import { branchKey, type VictorRule } from '../model';
import { checkExample } from './example';

export const nonTextBranch: VictorRule = {
  id: 'non-text-branch',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A branch key is a boolean, a number or null.',
  explanation:
    'A condition’s result is always text. Without quotes, YAML 1.1 reads `true`, `false`, `yes`, `no`, `on`, `off`, `null` and numbers as other types, which no result equals.',
  consequence: 'Results are text, so this branch is never taken.',
  example: checkExample(`
  condition: waiting > 0
  branches:
<    «true»: sort
>    "true": sort
    "false": done`),
  node({ branches, decision }, { report }) {
    for (const link of branches) {
      const key = branchKey(link);
      const value = key ? PYYAML.scalar(key) : '';
      if (!key || typeof value === 'string') continue;
      const isTruthValue = typeof value === 'boolean' && decision?.kind === 'expression';
      const text = isTruthValue ? String(value) : key.text;
      const type = value === null ? 'null' : value instanceof Date ? 'a date' : `a ${typeof value}`;
      report({
        at: key,
        message: `YAML reads the key ${quote(key.text)} as ${type}.`,
        suggestion: `Write ${quote(`"${text}"`)}.`,
        // It changes which nodes run.
        fixes: () => [
          !liveBranch(branches, text) && unsafeFix(`Change to ${quote(`"${text}"`)}`, setScalar(key, text)),
        ],
      });
    }
  },
};
