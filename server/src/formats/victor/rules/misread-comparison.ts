import { spansInside } from '../../../syntax/inside-scalar';
import { quote } from '../../../workflow/wording';
import { isMisread } from '../expression/intent';
import { parseLiteral } from '../expression/literal';
import type { VictorRule } from '../model';
import { conditionFixes } from './condition-fixes';
import { checkExample } from './example';

export const misreadComparison: VictorRule = {
  id: 'misread-comparison',
  layer: 'semantic',
  severity: 'warning',
  summary: 'The right side of a comparison is taken for plain text.',
  explanation:
    'Everything after the operator is one literal. So `a >= b` compares with the letter b, `a < 3 and b` with the text `3 and b`, and `a == null` with the word null. Put text that is meant as text in quotes.',
  example: checkExample(`
<  condition: waiting > «0 and on_call»
>  condition: waiting > 0
  branches:
    "true": sort
    "false": done`),
  node(node, { report }) {
    const { scalar, expression } = node.decision ?? {};
    if (!scalar || expression?.kind !== 'comparison' || !isMisread(expression)) return;
    const { key, operator, value } = expression;
    const outcome = operator === '!=' ? 'true' : 'false';
    report({
      at: spansInside(scalar)(value.offset, value.offset + value.text.length),
      message: `Victor compares ${quote(key.text)} with the text ${quote(String(parseLiteral(value.text)))}.`,
      consequence: /[<>]/.test(operator)
        ? 'That is `false` for every number.'
        : `That is \`${outcome}\` for any other value.`,
      suggestion: 'Compare one key with one literal, or register a function.',
      fixes: (file) => conditionFixes(node, file),
    });
  },
};
