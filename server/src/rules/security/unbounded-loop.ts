import { unsafeFix } from '../../workflow/finding';
import { beyondBounds } from '../../workflow/loop-bounds';
import type { Rule, RuleExample } from '../../workflow/rule';
import { graphExample, SORT } from '../example';
import { canBeLeft, closingEdge, decidedLoops, describeLoop, placesOnLoop } from '../structure/cycles';
import { limitOf } from './limits';

const USUAL_BOUND = 10;

export function loopExample(top: string, branchBack: string): RuleExample {
  return graphExample({
    top: `\nentry_point: sort${top}`,
    nodes: `${SORT}
  - id: check
    type: condition
    condition: queue_is_empty
    branches:
      empty: __end__
${branchBack}`,
    edges: '\n  - { source: sort, target: check }',
  });
}

export const unboundedLoop: Rule = {
  id: 'unbounded-loop',
  layer: 'security',
  severity: 'warning',
  summary: 'A loop has a decision but no bound.',
  explanation: 'Set `max_iterations` on the workflow, or on the loop’s condition node.',
  consequence: 'If the decision never changes, the run never ends.',
  example: loopExample('\n>max_iterations: 10', '      waiting: «sort»'),
  workflow({ flow, nodes, edits, maxIterations }, context) {
    if (maxIterations) return;
    for (const loop of decidedLoops(flow)) {
      const free = beyondBounds(flow, loop);
      if (free.length === 0) continue;
      const closing = closingEdge(flow, free) ?? closingEdge(flow, loop);
      // A loop with no way out at all has a rule of its own.
      if (!closing || !canBeLeft(flow, loop)) continue;
      const bound = Math.min(USUAL_BOUND, limitOf('iterations', context));
      context.report({
        at: closing.link.at,
        message: `Nothing bounds ${describeLoop(nodes, free)}.`,
        suggestion: 'Set `max_iterations`.',
        related: placesOnLoop(nodes, free),
        fixes: () => [unsafeFix(`Allow at most ${bound} iterations`, edits.boundIterations(bound))],
      });
    }
  },
};
