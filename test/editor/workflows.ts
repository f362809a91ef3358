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
