import { spansInside } from '../../../../syntax/inside-scalar';
import { quote } from '../../../../workflow/wording';
import type { VeritasRule } from '../../model';
import { canBe, isGate, possibleValues } from '../../reading/gates';
import { gateExample } from '../example';

export const gateNeverFalse: VeritasRule = {
  id: 'gate-never-false',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A gate’s condition is true on every run that gets to it.',
  explanation:
    'A run gets past a step only when that step has completed, unless it can be skipped. So `steps.<id>.status == "completed"` says nothing about the reply, and neither does a step’s bare name.',
  consequence: 'It checks nothing, and nobody is ever asked.',
  example: gateExample(`
<    condition: '{{«steps.plan.status == "completed"»}}'
>    condition: '{{decision == "yes"}}'`),
  workflow(workflow, { report }) {
    for (const gate of workflow.steps.filter(isGate)) {
      if (canBe(false, gate, workflow)) continue;
      const { clauses, scalar } = gate.expression;
      const clause = clauses.find((each) => !each.outcomes(possibleValues(workflow)).includes(false));
      if (!clause) continue;
      report({
        at: spansInside(scalar)(clause.start, clause.end),
        message: `This gate always passes: ${quote(scalar.text.slice(clause.start, clause.end))} holds on every run that gets here.`,
        suggestion: 'Check the reply with `acceptance_criteria`, or test a name that a person sends on resuming.',
      });
    }
  },
};
