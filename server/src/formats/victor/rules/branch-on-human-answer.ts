import { idOf } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import type { VictorRule } from '../model';
import { DONE, SORT, victorExample } from './example';
import { answerReadBy } from './human-answer';

export const branchOnHumanAnswer: VictorRule = {
  id: 'branch-on-human-answer',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A condition tries to read the answer given at a hitl node.',
  explanation:
    'Victor stores that answer under no state key. The caller that resumes the run has to put it into the state itself; declare that key under `metadata.arguments`.',
  consequence: 'Victor never stores it, so the answer has no say in which branch is taken.',
  example: victorExample(
    `${SORT}
- id: ask
  type: hitl
  prompt: Is the order right?
- id: check
  type: condition
<  condition: «ask»
>  condition: order_is_right
  branches:
    "true": done
    "false": sort${DONE}`,
    { top: '\n>metadata:\n>  arguments: [{ name: order_is_right }]' },
  ),
  workflow(workflow, { report }) {
    const { nodes, isFragment } = workflow;
    if (isFragment || !nodes.some(({ humanGate }) => humanGate)) return;
    nodes.forEach(({ decision, branches }, index) => {
      // Where branches are known to be dead, their own findings say this.
      const gate = decision?.scalar && !branches.some(({ dead }) => dead) && answerReadBy(index, workflow);
      if (!gate) return;
      report({
        at: decision.scalar,
        message: `This condition expects the answer given at ${quote(idOf(gate))}.`,
        suggestion: 'Have the caller put the answer into the state, and test that key.',
        related: [{ at: gate.mark, message: 'The question is asked here.' }],
      });
    });
  },
};
