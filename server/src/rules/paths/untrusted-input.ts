import { rememberingFilter } from '../../base/remembering';
import { idOf, type WorkflowNode } from '../../workflow/model';
import { Paths } from '../../workflow/paths';
import type { Rule } from '../../workflow/rule';
import type { ToolGrant } from '../../workflow/tools';
import { quote } from '../../workflow/wording';
import { graphExample } from '../example';
import { LONGEST_PATH, placesOn } from './example-path';
import { describeHolder, privilegedToolOf } from './risky-tools';

interface Taint {
  readonly node: number;
  /** The node that read the strangers' text, and with what. */
  readonly origin: { readonly node: number; readonly tool: ToolGrant };
  readonly from: Taint | undefined;
}

/** Of many tainted writers of one key, the latest few decide. */
const WRITERS_TRIED = 4;

const untrustedToolOf = ({ tools }: WorkflowNode): ToolGrant | undefined =>
  tools.find(({ traits, denial }) => traits?.untrusted && !denial);
const exposedAmong = rememberingFilter(untrustedToolOf);

export const untrustedInput: Rule = {
  id: 'untrusted-input',
  layer: 'security',
  severity: 'warning',
  summary: 'Text that strangers may have written reaches a node with a privileged tool.',
  explanation:
    'The output of a node with a web or other untrusted tool is followed through every node that refers to it. A human gate between clears it. Merely running later does not count.',
  consequence: 'Instructions planted in that text can steer the tool.',
  example: graphExample({
    nodes: `
  - { id: sort, type: agent, role: researcher, goal: Look up the error., tools: [web_search] }
>  - { id: confirm, type: hitl, prompt: Try this advice?, next_nodes: [repair] }
  - { id: repair, type: agent, role: executor, goal: "Follow {{«sort»}}.", tools: [shell] }`,
    edges:
      '\n<  - { source: sort, target: repair }\n>  - { source: sort, target: confirm }\n  - { source: repair, target: __end__ }',
  }),
  workflow(workflow, { report }) {
    const { nodes, flow } = workflow;
    const isAtRisk = exposedAmong(nodes).length > 0 && nodes.some(privilegedToolOf);
    const paths = isAtRisk ? Paths.of(flow) : undefined;
    if (!paths) return;
    const writers = new Map<string, Taint[]>();
    const settled = new Set<number>();
    const passable = paths.gates().length > 0 ? (node: number): boolean => !paths.isGate(node) : undefined;

    // A second pass carries what a loop brings back round.
    const order = paths.tree().topological;
    for (const index of flow.loops.length > 0 ? [...order, ...order] : order) {
      const node = nodes[index];
      if (!node || settled.has(index) || paths.isGate(index)) continue;
      const read = node.consumes.flatMap((name) => {
        const taint = writers
          .get(name.text)
          ?.find((writer) => writer.node !== index && paths.precedes(writer.node, index, passable) === true);
        return taint ? [{ name, taint }] : [];
      })[0];
      const [own, privileged] = [untrustedToolOf(node), privilegedToolOf(node)];
      const origin = read?.taint.origin ?? (own && { node: index, tool: own });
      if (!origin) continue;
      const taint = { node: index, origin, from: read?.taint };
      if (read) settled.add(index);
      if (read && privileged) {
        report({
          at: read.name.at,
          message: `${quote(read.name.text)} carries what ${quote(idOf(nodes[origin.node]))} read with ${quote(origin.tool.name)} to ${describeHolder(node, privileged)}.`,
          suggestion: 'Put a human gate between them, or take that tool away.',
          related: placesOn(workflow, trailOf(taint)),
        });
        // One gate before this node cures everything behind it too.
        continue;
      }
      for (const { text } of node.produces)
        writers.set(text, [taint, ...(writers.get(text) ?? [])].slice(0, WRITERS_TRIED));
    }
  },
};

function trailOf(last: Taint): number[] {
  const trail: number[] = [];
  for (let taint: Taint | undefined = last; taint && trail.length < LONGEST_PATH; taint = taint.from)
    trail.push(taint.node);
  return trail.reverse();
}
