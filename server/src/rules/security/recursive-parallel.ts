import { unsafeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { describeCycle, forkCycles, placesOnLoop } from '../structure/cycles';

export const recursiveParallel: Rule = {
  id: 'recursive-parallel',
  layer: 'security',
  severity: 'error',
  summary: 'A parallel node is among its own branches.',
  explanation: 'It lists itself, or another parallel node that lists it.',
  consequence: 'Each branch starts more branches, without end.',
  example: graphExample({
    nodes: `
  - id: sort
    type: parallel
<    parallel_nodes: [bugs, «sort»]
>    parallel_nodes: [bugs]
  - { id: bugs, type: agent, role: analyst, goal: Sort the bugs. }`,
  }),
  workflow(workflow, { report }) {
    for (const { closing, nodes } of forkCycles(workflow.flow)) {
      report({
        at: closing.link.at,
        message: `A parallel node starts itself: ${describeCycle(workflow, nodes)}.`,
        suggestion: 'Remove it from the branches.',
        related: placesOnLoop(workflow.nodes, nodes),
        fixes: () => [unsafeFix('Remove this branch', workflow.edits.disconnect(closing))],
      });
    }
  },
};
