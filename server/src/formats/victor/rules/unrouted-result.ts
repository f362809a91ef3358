import { addEntries } from '../../../syntax/edit/insert';
import { type Fix, unsafeFix } from '../../../workflow/finding';
import type { WorkflowFile } from '../../../workflow/model';
import { listOf, quote } from '../../../workflow/wording';
import { DEFAULT_BRANCH, unroutedResults } from '../lower/decision';
import { fieldsOf } from '../lower/fields';
import type { VictorNode, VictorRule } from '../model';
import { checkExample, configured } from './example';
import { placeOf } from './place';

export const unroutedResult: VictorRule = {
  id: 'unrouted-result',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A condition can give a result that has no branch, and there is no `default`.',
  explanation:
    'Victor then ends the run as a success. For an expression with one branch that may be the intended ending, so it is only information.',
  consequence: 'The run then ends here, and reports success.',
  example: checkExample(
    `
<  condition: «queue_state»
>  condition: queue_state
  branches:
    waiting: sort
    empty: done
>    default: done`,
    configured('conditions: { queue_state: [waiting, empty, offline] }'),
  ),
  node(node, { report }) {
    const { decision, branches } = node;
    if (!decision?.scalar || decision.kind === 'unsupported' || branches.length === 0) return;
    const results = unroutedResults(node);
    const isExpression = decision.kind === 'expression';
    const hasDeadBranch = branches.some(({ dead }) => dead);
    if (results.length === 0 || (isExpression && hasDeadBranch)) return;
    report({
      at: decision.scalar,
      severity: isExpression ? 'info' : undefined,
      message: `${quote(decision.scalar.text)} can give ${listOf(results)}, and no branch takes that.`,
      suggestion: 'Add a branch for each result, or a `default`.',
      // The dead branches were meant for these results, and a `default` would only hide that.
      fixes: (file) => (hasDeadBranch ? [] : [endingFix(node, file)]),
    });
  },
};

function endingFix(node: VictorNode, file: WorkflowFile): Fix | undefined {
  const { mapping } = fieldsOf(node).map('branches');
  const edits = placeOf(node, file)?.workflow.edits;
  const added = mapping && edits?.toEnding((ending) => addEntries(mapping, { [DEFAULT_BRANCH]: ending }));
  return unsafeFix('Add a `default` branch that ends the run', added);
}
