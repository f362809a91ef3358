const lines = (size: number, line: (index: number) => string) =>
  Array.from({ length: size }, (_, n) => line(n)).join('');

const victor = (rest: string) => `workflows:\n w:\n  nodes:\n  - id: a\n${rest}`;
const victorAgents = (size: number) => lines(size, (n) => `  - { id: n${n}, role: planner, goal: Go. }\n`);

/** Files with many of one thing, most of them findings whose fixes look at all the others. */
export const CROWDED: Record<string, (size: number) => string> = {
  'anchors in one node': (size) =>
    victor(`    goal: Go.\n    input_mapping:\n${lines(size, (n) => `      a${n}: &a${n} x\n      b${n}: *a${n}\n`)}`),
  'faulty placeholders in one prompt': (size) => victor(`    goal: |\n${lines(size, (n) => `      Use {key${n}}.\n`)}`),
  'targets under one `next`': (size) =>
    victor(`    goal: Go.\n    next:\n${lines(size, (n) => `    - n${n}\n`)}${victorAgents(size)}`),
  'branches never taken': (size) =>
    victor(
      `    type: condition\n    condition: x == 1\n    branches:\n${lines(size, (n) => `      b${n}: n${n}\n`)}${victorAgents(size)}`,
    ),
  'unconnected nodes with no role': (size) =>
    `entry_point: n0\nedges: []\nnodes:\n${lines(size, (n) => `- { id: n${n}, type: agent, goal: Go. }\n`)}`,
  'sub-steps of one step': (size) =>
    `id: w\nagents: [{ id: a }]\nsteps:\n- id: all\n  type: parallel\n  parallel:\n   steps:\n${lines(size, (n) => `   - { id: s${n}, agent: a, input: Go. }\n`)}`,
};
