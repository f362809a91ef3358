export const SOUND = `name: notes
entry_point: draft
nodes:
  - id: draft # the first pass
    type: agent
    role: writer
    goal: Write the release notes.
  - id: review
    type: agent
    role: reviewer
    goal: Check them against the commits.
edges:
  - source: draft
    target: review
  - source: review
    target: __end__
`;

/** Line 14 has an `unknown-target`, with a safe fix. */
export const MISSPELT = SOUND.replace('target: review', 'target: reveiw');

/** A workflow whose node `step_N` is on line N + 4. */
export function chainOf(length: number) {
  const ids = Array.from({ length }, (_, index) => `step_${index}`);
  const nodes = ids.map((id) => `  - { id: ${id}, type: agent, role: writer, goal: Write. }`);
  const edges = ids.map((id, index) => `  - { source: ${id}, target: ${ids[index + 1] ?? '__end__'} }`);
  return ['name: chain', 'entry_point: step_0', 'nodes:', ...nodes, 'edges:', ...edges, ''].join('\n');
}

/** Counts from 1. */
export const lineOf = (text: string, part: string) => text.slice(0, text.indexOf(part)).split('\n').length;
