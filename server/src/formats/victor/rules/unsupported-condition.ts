import { quote } from '../../../workflow/wording';
import { DEFAULT_BRANCH, liveBranch } from '../lower/decision';
import type { VictorRule } from '../model';
import { conditionFixes } from './condition-fixes';
import { checkExample } from './example';

export const unsupportedCondition: VictorRule = {
  id: 'unsupported-condition',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A condition is outside Victor’s grammar.',
  explanation:
    'Victor reads `key`, `key == value` with the six comparisons, and `key in [a, b]`. Dots, calls, `not`, `and`, `or` and `$ctx.` make the whole condition give `default`. Chain several condition nodes, or register a function.',
  example: checkExample(`
<  condition: «$ctx.waiting > 0»
>  condition: waiting > 0
  branches:
    "true": sort
    default: done`),
  node(node, { report }) {
    const { decision, branches } = node;
    if (decision?.kind !== 'unsupported' || !decision.scalar) return;
    const fallback = liveBranch(branches, DEFAULT_BRANCH)?.target;
    report({
      at: decision.scalar,
      message: `Victor cannot read the condition ${quote(decision.scalar.text)}.`,
      consequence: fallback
        ? `It always gives \`default\`, and leads to ${quote(fallback.text)}.`
        : 'It always gives `default`, which has no branch, so the run ends here and reports success.',
      suggestion: 'Test one top-level key, or register a function.',
      fixes: (file) => conditionFixes(node, file),
    });
  },
};
