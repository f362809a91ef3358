import { setScalar } from '../../syntax/edit/replace';
import { unsafeFix } from '../../workflow/finding';
import { idOf } from '../../workflow/model';
import { Paths } from '../../workflow/paths';
import type { Rule } from '../../workflow/rule';
import type { ToolGrant } from '../../workflow/tools';
import { quote } from '../../workflow/wording';
import { graphExample } from '../example';
import { LONGEST_PATH, placesOn } from './example-path';
import { describeHolder, guardedToolOf, riskyToolOf } from './risky-tools';

export const gateFailsOpen: Rule = {
  id: 'gate-fails-open',
  layer: 'security',
  severity: 'warning',
  summary: 'A human gate before a risky node lets the run go on when nobody answers.',
  explanation:
    'A node is risky when it holds a privileged or destructive tool, or one under `requireGate`. Nothing is reported when another gate, which does stop, stands between. Where the usual path to that node has no gate at all, this one is probably advice, and the finding is only information.',
  example: graphExample({
    nodes: `
  - id: sort
    type: hitl
    prompt: Close the stale tickets?
<    fallback: «continue»
>    fallback: abort
  - { id: close, type: agent, role: executor, goal: Close them., tools: [db] }`,
    edges: '\n  - { source: sort, target: close }\n  - { source: close, target: __end__ }',
  }),
  workflow(workflow, context) {
    const { nodes, flow } = workflow;
    const paths = Paths.of(flow);
    const openGates = paths?.gates().filter((gate) => nodes[gate]?.humanGate?.failsOpen) ?? [];
    if (!paths || openGates.length === 0) return;
    const toolOf = (node: number): ToolGrant | undefined =>
      guardedToolOf(nodes[node], context) ?? riskyToolOf(nodes[node]);
    const stops = (node: number): boolean => paths.isGate(node) && !nodes[node]?.humanGate?.failsOpen;
    const risky = [...nodes.keys()].filter((node) => toolOf(node) && !paths.isGate(node));
    const exposed = paths.backwards(
      risky,
      (edge) => !stops(edge.from) && !paths.tree().leadsBack(edge) && edge.origin !== 'presumed',
    );
    for (const gate of openGates) {
      const path = exposed.reaches(gate) ? exposed.to(gate).reverse() : [];
      const [setting, target = -1] = [nodes[gate]?.humanGate?.failsOpen, path.at(-1)];
      const tool = toolOf(target);
      if (!setting || !tool) continue;
      const { scalar, closedValue } = setting;
      context.report({
        at: scalar,
        severity: paths.ungated().reaches(target) ? 'info' : undefined,
        message: `With ${quote(scalar.text)}, silence at ${quote(idOf(nodes[gate]))} counts as approval.`,
        consequence: `The run goes on to ${describeHolder(nodes[target], tool)}.`,
        suggestion: `Use ${quote(closedValue)}.`,
        related: placesOn(workflow, path.slice(0, LONGEST_PATH)),
        fixes: () => [unsafeFix(`Change to ${quote(closedValue)}`, setScalar(scalar, closedValue))],
      });
    }
  },
};
