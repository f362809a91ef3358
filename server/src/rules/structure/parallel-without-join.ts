import type { Flow } from '../../workflow/flow';
import { describePart } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';

/** A search that has not met the other branches by then gives up and says nothing, which keeps the rule linear. */
const SEARCH_LIMIT = 200;

export const parallelWithoutJoin: Rule = {
  id: 'parallel-without-join',
  layer: 'structure',
  severity: 'warning',
  summary: 'The branches of a parallel node go on separately and never meet.',
  explanation: 'Give the parallel node one edge to what follows, or lead every child to the same node.',
  consequence: 'What follows one branch does not wait for the others, and does not see their results.',
  example: graphExample({
    nodes: `
  - id: «sort»
    type: parallel
    parallel_nodes: [bugs, questions]
  - { id: bugs, type: agent, role: analyst, goal: Sort the bugs. }
  - { id: questions, type: agent, role: analyst, goal: Sort the questions. }
  - { id: report, type: agent, role: writer, goal: Report on both. }`,
    edges: `
<  - { source: bugs, target: report }
<  - { source: questions, target: __end__ }
>  - { source: sort, target: report }
  - { source: report, target: __end__ }`,
  }),
  workflow({ nodes, flow }, { report }) {
    nodes.forEach((node, index) => {
      if (!node.fanOut || !flow.reachable[index]) return;
      const forks = flow.edgesFrom(index).filter(({ link }) => link.kind === 'fork');
      const children = [...new Set(forks.map(({ to }) => to))].filter((child) => child !== flow.end);
      const isCertain = forks.every(({ origin }) => origin !== 'presumed');
      if (children.length < 2 || !isCertain || !staysApart(flow, index, children)) return;
      report({
        at: node.mark,
        message: `${describePart(node)} starts branches that never meet again.`,
        suggestion: 'Lead them all to one node.',
      });
    });
  },
};

/** Branches that all end at once need no meeting place. The next turn of a loop is no meeting. */
function staysApart(flow: Flow, parent: number, children: readonly number[]): boolean {
  const visits = new Map<number, number>();
  let goesOn = false;
  for (const child of children) {
    const seen = new Set([child]);
    for (const node of seen) {
      if (seen.size > SEARCH_LIMIT) return false;
      visits.set(node, (visits.get(node) ?? 0) + 1);
      for (const { to, link } of node === parent ? [] : flow.edgesFrom(node)) {
        if (to === flow.end) continue;
        seen.add(to);
        goesOn ||= link.kind !== 'fork';
      }
    }
  }
  return goesOn && ![...visits.values()].includes(children.length);
}
