import { spansInside } from '../../../../syntax/inside-scalar';
import type { VeritasRule } from '../../model';
import { canBe, isGate } from '../../reading/gates';
import { gateExample } from '../example';
import { rewriteFix } from './rewrite-fix';

export const unsupportedExpression: VeritasRule = {
  id: 'unsupported-expression',
  layer: 'semantic',
  severity: 'warning',
  onlyOn: 'veritas',
  summary: 'Part of a condition uses something that Veritas Kanban does not have.',
  explanation:
    'There is no `!=`, `<`, `>`, `not`, `in`, `&&`, no parentheses and no filters, and a literal stands only to the right of `==`. Where that leaves the whole gate false, `gate-never-true` is reported instead.',
  consequence: 'That part is always false, without an error.',
  example: gateExample(`
<    condition: '{{decision == "yes" or «urgency === "high"»}}'
>    condition: '{{decision == "yes" or urgency == "high"}}'`),
  workflow(workflow, { report }) {
    for (const gate of workflow.steps.filter(isGate)) {
      const { clauses, scalar } = gate.expression;
      // A pair of parentheses spoils two parts, and is one fault.
      const clause = clauses.find(({ fault }) => fault);
      if (!clause?.fault || !canBe(true, gate, workflow)) continue;
      report({
        at: clause.end > clause.start ? spansInside(scalar)(clause.start, clause.end) : scalar,
        message: clause.fault,
        suggestion: 'Write it as `path == "value"`.',
        fixes: () => [rewriteFix(scalar, workflow.engine)],
      });
    }
  },
};
