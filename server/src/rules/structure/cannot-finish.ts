import { unsafeFix } from '../../workflow/finding';
import type { Flow } from '../../workflow/flow';
import { reach } from '../../workflow/graph/reach';
import { idOf } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { listOf, quote } from '../../workflow/wording';
import { graphExample, SORT } from '../example';
import { closingEdge, decidedLoops, placesOnLoop } from './cycles';

export const cannotFinish: Rule = {
  id: 'cannot-finish',
  layer: 'structure',
  severity: 'error',
  summary: 'No path from a loop reaches an end.',
  explanation: 'The loop has a decision, but every branch of it leads back into the loop.',
  consequence: 'A run that enters it can never succeed.',
  example: graphExample({
    top: '\nentry_point: sort\nmax_iterations: 5',
    nodes: `${SORT}
  - id: check
    type: condition
    condition: queue_is_empty
    branches:
      waiting: «sort»
>      empty: __end__`,
    edges: '\n  - { source: sort, target: check }',
  }),
  workflow({ flow, nodes, edits }, { report }) {
    const loops = decidedLoops(flow);
    if (loops.length === 0) return;
    // A dead end has its own finding, so here it counts as a way out.
    const finishing = reach(flow.reversed, [flow.end, ...[...nodes.keys()].filter((node) => isStop(flow, node))]);
    for (const loop of loops) {
      const closing = closingEdge(flow, loop);
      if (!closing || finishing[closing.to] || leadsToAnotherLoop(flow, loop)) continue;
      const exit =
        loop.findLast((node) => flow.edgesFrom(node).some(({ link }) => link.kind === 'choice')) ?? closing.from;
      report({
        at: closing.link.at,
        message: `No path leads from the loop of ${listOf(
          loop.map((node) => idOf(nodes[node])),
          'and',
        )} to an end.`,
        suggestion: 'Add a branch that leaves it.',
        related: placesOnLoop(nodes, loop),
        fixes: () => [unsafeFix(`Let ${quote(idOf(nodes[exit]))} end the run`, edits.connect(exit, flow.end))],
      });
    }
  },
};

function isStop(flow: Flow, node: number): boolean {
  return flow.live.degree(node) === 0;
}

/** Then the fault lies in that one. */
function leadsToAnotherLoop(flow: Flow, loop: readonly number[]): boolean {
  const members = new Set(loop);
  return loop.some((node) => flow.live.successors(node).some((next) => !members.has(next)));
}
