import { parseCriterion } from '../../../server/src/formats/veritas/kanban/criteria';
import { parseExpression, resultsOf } from '../../../server/src/formats/veritas/kanban/expression';
import { valueAt } from '../../../server/src/formats/veritas/runner/path';

/** What the model of Veritas Kanban makes of an expression, when every value is known. */
export function evaluate(expression: string, context: object): unknown {
  return resultsOf(parseExpression(expression), ({ left }) => [valueAt(context, left.text.split('.'))])[0];
}

/** Whether a report meets a criterion, read as the model reads it. */
export function meets(text: string, report: string, output: unknown): boolean {
  const criterion = parseCriterion(text);
  switch (criterion.kind) {
    case 'regex':
      return new RegExp(criterion.pattern, criterion.flags).test(report);
    case 'equals':
      return String(valueAt({ output }, criterion.path.split('.'))) === criterion.literal;
    case 'duration':
      return true;
    case 'substring':
      return report.includes(criterion.text);
  }
}
