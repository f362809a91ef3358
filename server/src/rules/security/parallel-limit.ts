import { describePart } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { limitOf } from './limits';

export const parallelLimit: Rule = {
  id: 'parallel-limit',
  layer: 'security',
  severity: 'error',
  summary: 'A node starts more branches at once than the limit.',
  explanation: 'The limit is `limits.parallelBranches`, which is 10 for `graph` and `victor`.',
  example: graphExample({
    nodes: `
  - id: sort
    type: parallel
<    parallel_nodes: «[bugs, questions]»
>    parallel_nodes: [bugs]
  - { id: bugs, type: agent, role: analyst, goal: Sort the bugs. }
<  - { id: questions, type: agent, role: analyst, goal: Sort the questions. }`,
    config: 'limits: { parallelBranches: 1 }',
  }),
  node(node, context) {
    const limit = limitOf('parallelBranches', context);
    if (!node.fanOut || node.fanOut.count <= limit) return;
    context.report({
      at: node.fanOut.at,
      message: `${describePart(node)} starts ${node.fanOut.count} branches at once, and the limit is ${limit}.`,
      suggestion: 'Split it in two, or raise `limits.parallelBranches` in flowvet.yaml.',
    });
  },
};
