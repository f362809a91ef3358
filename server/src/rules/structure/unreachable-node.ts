import { unsafeFix } from '../../workflow/finding';
import type { Flow } from '../../workflow/flow';
import type { Digraph } from '../../workflow/graph/digraph';
import { spread } from '../../workflow/graph/reach';
import { describePart, idOf } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { counted, quote } from '../../workflow/wording';
import { graphExample, SORT_AND_REPLY } from '../example';

export const unreachableNode: Rule = {
  id: 'unreachable-node',
  layer: 'structure',
  severity: 'error',
  summary: 'No path from the entry leads to a node.',
  explanation: 'Only the first node of a cut-off group is reported. Connect it, or remove the group.',
  consequence: 'The engine refuses the file.',
  example: graphExample({
    nodes: SORT_AND_REPLY.replace('id: reply', 'id: «reply»'),
    edges:
      '\n<  - { source: sort, target: __end__ }\n>  - { source: sort, target: reply }\n  - { source: reply, target: __end__ }',
  }),
  workflow({ nodes, flow, edits, isFragment }, { report }) {
    if (isFragment || flow.isUncertain || flow.entry === undefined) return;
    for (const group of cutOffGroups(flow, flow.live, flow.reachable)) {
      const [first = 0] = group;
      const node = nodes[first];
      if (!node?.id) continue;
      const behind = group.length > 1 ? `, nor can the ${counted(group.length - 1, 'node')} behind it` : '';
      report({
        at: node.mark,
        message: `${describePart(node)} cannot be reached from ${quote(idOf(nodes[flow.entry]))}${behind}.`,
        suggestion:
          node.id.text === flow.endName
            ? 'That id marks the end of a run, and is never a node. Remove it, or give it another id.'
            : 'Connect it, or remove it.',
        fixes() {
          const from = nearestReachable(flow, first);
          return [
            unsafeFix(`Connect it after ${quote(idOf(nodes[from]))}`, edits.connect(from, first)),
            unsafeFix(
              `Remove ${quote(idOf(node))}${group.length > 1 ? ' and the nodes behind it' : ''}`,
              edits.removeNodes(group),
            ),
          ];
        },
      });
    }
  },
};

/** The nodes that are not `reached`, in groups that each start with the node that leads to the others. */
export function cutOffGroups(flow: Flow, graph: Digraph, reached: Uint8Array): number[][] {
  if (!reached.subarray(0, flow.end).includes(0)) return [];
  const cutOff = [...flow.nodes.keys()].filter((node) => !reached[node] && !flow.isShadowed(node));
  const seen = reached.slice();
  seen[flow.end] = 1;
  const entered = graph.reversed();
  const roots = cutOff.filter((node) => entered.degree(node) === 0);
  return [...roots, ...cutOff].flatMap((node) => (seen[node] ? [] : [spread(graph, [node], seen)]));
}

/** The closest node above in the list that runs and has a plain way on, or else the entry. */
function nearestReachable(flow: Flow, node: number): number {
  for (let above = node - 1; above >= 0; above--) {
    const isPlain =
      flow.nodes[above]?.decides === false &&
      flow.edgesFrom(above).every(({ link }) => link.kind !== 'choice' && link.kind !== 'join');
    if (flow.reachable[above] && isPlain) return above;
  }
  return flow.entry ?? 0;
}
