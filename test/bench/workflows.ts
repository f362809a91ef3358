/** A generated chain of agents, with the edits that the benchmark makes to its middle node. */
export interface Chain {
  text: string;
  /** The middle node's text up to the place that each edit changes. Each occurs once. */
  before: { goal: string; type: string; target: string; node: string };
  /** Two ids of the same length for the middle node to lead to. */
  targets: [string, string];
  newNode(id: string): string;
}

const id = (index: number) => `step_${String(index).padStart(5, '0')}`;
const indices = (size: number) => [...Array(size).keys()];
/** Each reads the output of the one before, so that the dataflow rules have work to do. */
const goal = (index: number) =>
  `Carry out part ${index} of the plan and report on ${index > 0 ? `{{${id(index - 1)}}}` : 'it'}.`;

function agent(name: string, text: string, indent: string, more: string[] = []): string {
  const lines = ['type: agent', 'role: planner', `goal: ${text}`, 'tools: [read, grep]', ...more];
  return `${indent}- id: ${name}\n${lines.map((line) => `${indent}  ${line}\n`).join('')}`;
}

function chainOf(size: number, text: string, indent: string, target: string): Chain {
  const middle = Math.floor(size / 2);
  return {
    text,
    before: {
      goal: `part ${middle} of the`,
      type: `id: ${id(middle)}\n${indent}  type: age`,
      target,
      node: agent(id(middle), goal(middle), indent),
    },
    targets: [id(middle + 1), id(middle + 2)],
    newNode: (name) => agent(name, 'Check the work so far.', indent),
  };
}

export function graphChain(size: number): Chain {
  const nodes = indices(size).map((index) => agent(id(index), goal(index), '  '));
  const edges = indices(size).map(
    (index) => `  - source: ${id(index)}\n    target: ${index + 1 < size ? id(index + 1) : '__end__'}\n`,
  );
  const text = `name: chain\nentry_point: ${id(0)}\nnodes:\n${nodes.join('')}edges:\n${edges.join('')}`;
  return chainOf(size, text, '  ', `source: ${id(Math.floor(size / 2))}\n    target: `);
}

function victorChain(size: number): Chain {
  const indent = '      ';
  const nodes = indices(size).map((index) =>
    agent(id(index), goal(index), indent, index + 1 < size ? [`next: [${id(index + 1)}]`] : []),
  );
  const text = `workflows:\n  chain:\n    max_iterations: ${size * 2}\n    nodes:\n${nodes.join('')}`;
  const middle = Math.floor(size / 2);
  const chain = chainOf(size, text, indent, `${agent(id(middle), goal(middle), indent)}${indent}  next: [`);
  return { ...chain, before: { ...chain.before, node: nodes[middle] } };
}

export const CHAINS = { graph: graphChain, victor: victorChain };
