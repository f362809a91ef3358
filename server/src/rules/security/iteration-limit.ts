import type { Quantity } from '../../workflow/model';
import type { Rule, RuleContext } from '../../workflow/rule';
import { graphExample } from '../example';
import { clampFix, limitOf, raiseAdvice } from './limits';

export const iterationLimit: Rule = {
  id: 'iteration-limit',
  layer: 'security',
  severity: 'error',
  summary: 'A bound on iterations is higher than the limit.',
  explanation:
    'The limit is `limits.iterations`, which is 50 for `graph`. The other formats count iterations differently, so it holds there only when it is set.',
  example: graphExample({ top: '\nentry_point: sort\n<max_iterations: «200»\n>max_iterations: 50' }),
  node({ repeats, loopBound }, context) {
    check(repeats, context);
    check(loopBound, context);
  },
  workflow: ({ maxIterations }, context) => check(maxIterations, context),
};

function check(bound: Quantity | undefined, context: RuleContext): void {
  if (!bound?.scalar) return;
  const limit = limitOf('iterations', context);
  if (bound.value <= limit) return;
  context.report({
    at: bound.scalar,
    message: `This allows ${bound.value} iterations, and the limit is ${limit}.`,
    suggestion: raiseAdvice('iterations'),
    fixes: () => [clampFix(bound, limit)],
  });
}
