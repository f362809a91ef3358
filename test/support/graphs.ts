/** Shorthand for small `graph` workflows, one node a line. The first node is the entry. */
export function graphOf(...nodes: string[]): string {
  const entry = /id: «?([\w-]+)/.exec(nodes[0])?.[1];
  return `name: test\nentry_point: ${entry}\nnodes:\n${nodes.map((node) => `  - { ${node} }\n`).join('')}edges: []\n`;
}

const keys = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(', ');
const leadingTo = (next?: string) => next && `next_nodes: [${next}]`;

export const agent = (id: string, next?: string, more?: string, goal = 'Work.') =>
  keys(`id: ${id}, type: agent, role: executor, goal: "${goal}"`, more, leadingTo(next));

export const gate = (id: string, next?: string, more?: string) =>
  keys(`id: ${id}, type: hitl, prompt: Go on`, more, leadingTo(next));

export const choice = (id: string, ...targets: string[]) =>
  `id: ${id}, type: condition, condition: pick, branches: { ${targets.map((target, index) => `way${index}: ${target}`).join(', ')} }`;

export const parallel = (id: string, children: string, next?: string) =>
  keys(`id: ${id}, type: parallel, parallel_nodes: [${children}]`, leadingTo(next));
