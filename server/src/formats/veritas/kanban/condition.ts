import { quote } from '../../../workflow/wording';
import type { Clause, Condition, ValuesOf } from '../reading/engine';
import { literalValue } from '../runner/expression';
import { parsePath, type Path } from '../runner/path';
import { countsAsTrue, parseExpression, resultsOf, type Test, testsOf, unquoted } from './expression';

const QUOTED = /"[^"]*"|'[^']*'/g;
const FOREIGN_OPERATOR = /[=!]==|!=|[<>]=?|&&|\|\|?|!|\$\{\{|[()[+*]|(?<![\w.-])(?:not|in|is|contains)(?![\w.-])/;
const WHOLE_LITERAL = /^(?:"[^"]*"|'[^']*'|[^"'=!<>&|(){}]+)$/;

export function readCondition(source: string): Condition {
  const expression = parseExpression(source);
  const isAlone = expression.kind === 'test';
  const paths = new Map(testsOf(expression).map((test) => [test, pathOf(test)]));
  const possible =
    (valuesOf: ValuesOf) =>
    (test: Test): readonly unknown[] => {
      const path = paths.get(test);
      return path ? valuesOf(path, test.right && unquoted(test.right.text)) : [undefined];
    };
  const clauses = [...paths].map(([test, path]): Clause => {
    return {
      start: test.start,
      end: test.end,
      paths: path ? [path] : [],
      isComparison: test.right !== undefined,
      fault: path ? undefined : faultOf(test),
      outcomes: (valuesOf) => resultsOf(test, possible(valuesOf)).map(isAlone ? Boolean : countsAsTrue),
    };
  });
  return { clauses, outcomes: (valuesOf) => resultsOf(expression, possible(valuesOf)).map(Boolean) };
}

/** Nothing, where the server reads something else than the author can have meant. */
function pathOf({ left, right }: Test): Path | undefined {
  const isMeant = literalValue(left.text) === undefined && (!right || WHOLE_LITERAL.test(right.text));
  return isMeant ? parsePath(left.text, left.start) : undefined;
}

function faultOf({ text, left }: Test): string {
  const bare = text.replace(QUOTED, '""');
  const [operator] = FOREIGN_OPERATOR.exec(bare) ?? [];
  if (operator) return `Veritas Kanban does not know ${quote(operator)}: it has only \`==\`, \`and\` and \`or\`.`;
  if (/[{}]/.test(bare)) return 'Veritas Kanban takes braces only around a whole condition.';
  if (literalValue(left.text) !== undefined) return `Veritas Kanban looks ${quote(left.text)} up as a path.`;
  if (/["']/.test(text))
    return 'A quote mark, or an `and` or `or` inside quotes, makes Veritas Kanban split it wrongly.';
  return `${quote(left.text)} is not a path.`;
}
