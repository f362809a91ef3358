import { shortestPath } from '../../workflow/graph/reach';
import type { Rule } from '../../workflow/rule';
import { limitOf } from '../security/limits';
import { loopExample } from '../security/unbounded-loop';
import { closingEdge, decidedLoops, describeCycle, placesOnLoop } from './cycles';

export const longLoop: Rule = {
  id: 'long-loop',
  layer: 'structure',
  severity: 'info',
  summary: 'One turn of a loop passes more nodes than the limit.',
  explanation:
    'Every turn pays for all of its nodes again. The limit is `limits.loopLength`, which is 10 for `graph`. Where the project sets it, a longer loop is an error.',
  example: {
    ...loopExample('\nmax_iterations: 5', '<      waiting: «sort»\n>      waiting: check'),
    files: { 'flowvet.yaml': 'limits: { loopLength: 1 }' },
  },
  workflow(workflow, context) {
    const { flow } = workflow;
    const limit = limitOf('loopLength', context);
    for (const loop of decidedLoops(flow)) {
      const closing = loop.length > limit ? closingEdge(flow, loop) : undefined;
      const members = new Set(closing ? loop : []);
      const turn =
        closing && shortestPath(flow.live, closing.to, closing.to, (node) => members.has(node))?.slice(0, -1);
      if (!closing || !turn || turn.length <= limit) continue;
      context.report({
        at: closing.link.at,
        severity: context.facts.policy.limits.loopLength === undefined ? undefined : 'error',
        message: `The loop ${describeCycle(workflow, turn)} passes ${turn.length} nodes, and the limit is ${limit}.`,
        suggestion: 'Lead it back to a later node.',
        related: placesOnLoop(workflow.nodes, turn),
      });
    }
  },
};
