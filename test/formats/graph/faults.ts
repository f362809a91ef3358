import type { Fault } from '../../support/faults';

export const SOUND = `# Sorts tickets, and answers them.
name: helpdesk
description: Answers the queue.
entry_point: fetch
max_iterations: 5
max_timeout_seconds: 900
nodes:
  - id: fetch # reads the queue
    type: compute
    handler: read_queue
  - id: split
    type: parallel
    parallel_nodes: [bugs, questions]
    join_strategy: all
  - id: bugs
    # Bugs come first.
    type: agent
    role: analyst
    goal: Sort the bugs.
    tools: [read, grep]
    tool_budget: 20
    timeout: 60
  - id: questions
    type: team
    members: [researcher, { role: writer }]
    team_formation: sequential
  - id: merge
    type: transform
    transform: merge_answers
  - id: check
    type: condition
    condition: queue_is_empty
    branches:
      empty: confirm
      waiting: fetch
  - id: confirm
    type: hitl
    prompt: Send the answers
edges:
  - source: fetch
    target: split
  - source: split
    target: merge
  - source: merge
    target: check
  # The last word is a person's.
  - source: confirm
    target: __end__
`;

const DECLARED = 'handlers: [read_queue]\ntransforms: [merge_answers]\nconditions: [queue_is_empty]';
const RESULTS = 'conditions: { queue_is_empty: [empty, waiting] }';

/** Each change replaces some text of the sound workflow. */
function fault(rule: string, name: string, changes: Record<string, string>, config?: string): Fault {
  let faulty = SOUND;
  for (const [old, text] of Object.entries(changes)) {
    if (!faulty.includes(old)) throw new Error(`The sound workflow has no ${old}`);
    faulty = faulty.replace(old, text);
  }
  const text = faulty.replace(/^(?=.)/gm, '<') + SOUND.replace(/^(?=.)/gm, '>');
  return { rule, name, format: 'graph', text, files: config ? { 'flowvet.yaml': config } : undefined };
}

const extra = (node: string) => ({ 'edges:\n': `${node}\nedges:\n` });
const extraEdge = (edge: string) => ({ '    target: __end__\n': `    target: __end__\n${edge}\n` });
const eleven = Array.from({ length: 9 }, (_, n) => `part${n}`);

export const GRAPH_FAULTS: Fault[] = [
  fault('missing-key', 'no name', { 'name: helpdesk\ndescription': '«description»' }),
  fault('missing-key', 'no entry point', { 'entry_point: fetch\n': '', 'name:': '«name»:' }),
  fault('missing-key', 'no id', { '- id: merge\n    type': '- «type»' }),
  fault('missing-key', 'no type', { 'id: merge\n    type: transform': 'id: «merge»' }),
  fault('missing-key', 'no source', { '- source: merge\n    target': '- «target»' }),
  fault('missing-key', 'no target', { 'source: merge\n    target: check': '«source»: merge' }),
  fault('wrong-type', 'a quoted number', { 'max_iterations: 5': 'max_iterations: «"5"»' }),
  fault('wrong-type', 'a word for a number', { 'tool_budget: 20': 'tool_budget: «plenty»' }),
  fault('wrong-type', 'a fraction', { 'tool_budget: 20': 'tool_budget: «20.5»' }),
  fault('wrong-type', 'a boolean for a number', { 'tool_budget: 20': 'tool_budget: «true»' }),
  fault('wrong-type', 'a duration', { 'timeout: 60': 'timeout: «2m»' }),
  fault('wrong-type', 'a word for a list', { 'tools: [read, grep]': 'tools: «read»' }),
  fault('wrong-type', 'a list for a target', { 'target: check': 'target: «[check]»' }),
  fault('wrong-type', 'a number for a name', { 'name: helpdesk': 'name: «2024»' }),
  fault('out-of-range', 'a budget over 500', { 'tool_budget: 20': 'tool_budget: «900»' }),
  fault('out-of-range', 'a negative timeout', { 'timeout: 60': 'timeout: «-1»' }),
  fault('out-of-range', 'a negative workflow timeout', { 'seconds: 900': 'seconds: «-1»' }),
  fault('out-of-range', 'no iterations', { 'max_iterations: 5': 'max_iterations: «0»' }),
  fault('out-of-range', 'an empty name', { 'name: helpdesk': 'name: «""»' }),
  fault('out-of-range', 'a long name', { 'name: helpdesk': `name: «${'h'.repeat(101)}»` }),
  fault('out-of-range', 'a long description', { 'Answers the queue.': `«${'a'.repeat(501)}»` }),
  fault('out-of-range', 'an empty id', { 'id: merge': 'id: «""»' }),
  fault('invalid-value', 'an id with a space', {
    'id: merge': 'id: «merge it»',
    'target: merge': 'target: merge it',
    'source: merge': 'source: merge it',
  }),
  fault('invalid-value', 'a type in capitals', { 'type: agent': 'type: «Agent»' }),
  fault('invalid-value', 'an invented type', { 'type: agent': 'type: «llm»' }),
  fault('invalid-value', 'a join strategy', { 'join_strategy: all': 'join_strategy: «most»' }),
  fault('invalid-value', 'a formation', { 'formation: sequential': 'formation: «sequencial»' }),
  fault('invalid-value', 'an edge type', { 'target: check': 'target: check\n    type: «plain»' }),
  fault('unknown-key', 'an invented key', { 'timeout: 60': '«colour»: red' }),
  fault('unknown-key', 'a misspelt required key', { 'goal:': '«gaol»:' }),
  fault('unknown-key', 'a misspelt type key', { 'type: transform': '«tpye»: transform' }),
  fault('unknown-key', 'a misspelt entry point', { 'entry_point:': '«entrypoint»:' }),
  fault('unknown-key', 'a misspelt list of nodes', { '\nnodes:': '\n«ndoes»:' }),
  fault('unknown-key', 'from', { 'source: merge': '«from»: merge' }),
  fault('unknown-key', 'to', { 'target: check': '«to»: check' }),
  fault('unknown-key', 'allowed_tools', { 'tools: [read': '«allowed_tools»: [read' }),
  fault('unknown-key', 'next', {
    '  - source: merge\n    target: check\n': '',
    merge_answers: 'merge_answers\n    «next»: [check]',
  }),
  fault('unknown-key', 'a key of another type', { merge_answers: 'merge_answers\n    «goal»: Merge' }),
  fault('duplicate-id', 'a node under another’s id', { 'id: merge': 'id: «bugs»' }),
  fault('unknown-entry', 'a misspelt entry', { 'entry_point: fetch': 'entry_point: «fecth»' }),
  fault('unknown-source', 'a misspelt source', { 'source: merge': 'source: «megre»' }),
  fault('unknown-source', 'a start marker', extraEdge('  - source: «__start__»\n    target: fetch')),
  fault('unknown-target', 'an unrelated name', { 'target: check': 'target: «nowhere»' }),
  fault('unknown-target', 'END', { 'target: __end__': 'target: «END»' }),
  fault('unknown-target', 'in a branch', { 'empty: confirm': 'empty: «confrim»' }),
  fault('unknown-target', 'in a branch back', { 'waiting: fetch': 'waiting: «again»' }),
  fault('unknown-target', 'among parallel nodes', { '[bugs, questions]': '[bugs, «question»]' }),
  fault('unknown-target', 'a parallel node too many', { '[bugs, questions]': '[bugs, questions, «praise»]' }),
  fault('missing-condition', 'a conditional edge', { 'target: check': 'target: check\n    type: «conditional»' }),
  fault('missing-condition', 'an empty condition', {
    'target: check': 'target: check\n    type: «conditional»\n    condition: ""',
  }),
  fault('missing-condition', 'a map of targets', { 'target: check': '«target»: { merged: check }' }),
  fault('unknown-entry', 'the end marker', { 'entry_point: fetch': 'entry_point: «__end__»' }),
  fault('unknown-source', 'the end marker', extraEdge('  - source: «__end__»\n    target: fetch')),
  fault('unknown-target', 'a misspelt end marker', { 'target: __end__': 'target: «__edn__»' }),
  fault('out-of-range', 'an empty entry point', { 'entry_point: fetch': 'entry_point: «""»' }),
  fault('timeout-limit', 'one node’s timeout', { 'timeout: 60': 'timeout: «4000»' }),
  fault('unreachable-node', 'a node named as the end', extra('  - { id: «__end__», type: compute, handler: stop }')),
  fault('parallel-without-join', 'branches that meet only in the next turn', {
    '  - source: split\n    target: merge\n':
      '  - { source: bugs, target: merge }\n  - { source: questions, target: __end__ }\n',
    'id: split': 'id: «split»',
  }),
  fault(
    'unreachable-node',
    'an orphan',
    extra('  # Not used yet.\n  - id: «archive» # later\n    type: compute\n    handler: store'),
  ),
  fault('dead-end', 'a person with no way on', {
    '  - source: confirm\n    target: __end__\n': '',
    'id: confirm': 'id: «confirm»',
  }),
  fault('duplicate-edge', 'an edge twice', extraEdge('  - source: merge\n    target: «check»')),
  fault('unconditional-cycle', 'a cycle inside a sound loop', extraEdge('  - source: merge\n    target: «fetch»')),
  fault('unconditional-cycle', 'a node that follows itself', extraEdge('  - source: merge\n    target: «merge»')),
  fault('cannot-finish', 'a loop with no way out', { 'target: __end__': 'target: «fetch»' }),
  fault('unbounded-loop', 'no bound', { 'max_iterations: 5\n': '', 'waiting: fetch': 'waiting: «fetch»' }),
  fault('incomplete-node', 'no role', { '    role: analyst\n': '', 'id: bugs': 'id: «bugs»' }),
  fault('incomplete-node', 'an empty goal', { 'goal: Sort the bugs.': 'goal: «""»' }),
  fault('incomplete-node', 'no handler', { '    handler: read_queue\n': '', 'id: fetch': 'id: «fetch»' }),
  fault(
    'incomplete-node',
    'no handler, some declared',
    { '    handler: read_queue\n': '', 'id: fetch': 'id: «fetch»' },
    DECLARED,
  ),
  fault(
    'incomplete-node',
    'no transform, some declared',
    { '    transform: merge_answers\n': '', 'id: merge': 'id: «merge»' },
    DECLARED,
  ),
  fault('incomplete-node', 'no branches', {
    '    branches:\n      empty: confirm\n      waiting: fetch\n': '',
    'id: check': 'id: «check»',
  }),
  fault('incomplete-node', 'no parallel nodes', { '[bugs, questions]': '«[]»' }),
  fault('incomplete-node', 'no members', {
    '    members: [researcher, { role: writer }]\n': '',
    'id: questions': 'id: «questions»',
  }),
  fault('incomplete-node', 'no formation', {
    '    team_formation: sequential\n': '',
    'id: questions': 'id: «questions»',
  }),
  fault('unknown-role', 'a misspelt role', { 'role: analyst': 'role: «analist»' }),
  fault('unknown-role', 'an invented role', { 'role: analyst': 'role: «wizard»' }),
  fault('unknown-tool', 'an invented tool', { 'read, grep': 'read, «crystal_ball»' }),
  fault('unknown-tool', 'an undeclared tool', { 'read, grep': '«crystal_ball», grep' }, 'tools: { deploy: {} }'),
  fault('unknown-handler', 'an undeclared handler', { 'handler: read_queue': 'handler: «poll»' }, DECLARED),
  fault('unmatched-result', 'a misspelt branch', { 'empty: confirm': '«emtpy»: confirm' }, RESULTS),
  fault(
    'unmatched-result',
    'a result with no branch',
    { '      waiting: fetch\n': '', 'condition: queue_is_empty': 'condition: «queue_is_empty»' },
    RESULTS,
  ),
  fault('out-of-range', 'an empty map of targets', { 'target: check': 'target: «{}»' }),
  fault('wrong-type', 'tools without brackets', { '[read, grep]': '«read, grep»' }),
  fault('wrong-type', 'children without brackets', { '[bugs, questions]': '«bugs, questions»' }),
  fault('tool-not-permitted', 'a member’s own constraint', {
    '{ role: writer }': '{ role: writer, tools: [«web_fetch»], constraints: { network_allowed: false } }',
  }),
  fault('tool-not-permitted', 'a blocked tool', {
    'read, grep]': 'read, «grep»]\n    constraints: { blocked_tools: [grep] }',
  }),
  fault('dangerous-tool-combination', 'deleting with a shell', {
    'read, grep': 'file_write, file_delete, «bash_execute»',
  }),
  fault('dangerous-tool-combination', 'the same under Victor’s names', { 'read, grep': '«shell», write, edit' }),
  fault('tool-budget-limit', 'two large budgets', {
    'tool_budget: 20': 'tool_budget: «400»',
    'sequential\n': 'sequential\n    total_tool_budget: 300\n',
  }),
  fault('timeout-limit', 'the timeouts of the nodes', {
    'max_timeout_seconds: 900\n': '',
    'timeout: 60': 'timeout: «4000»',
  }),
  fault('iteration-limit', 'many iterations', { 'max_iterations: 5': 'max_iterations: «51»' }),
  fault('parallel-limit', 'eleven branches', {
    '[bugs, questions]': `«[bugs, questions, ${eleven.join(', ')}]»`,
    ...extra(eleven.map((id) => `  - { id: ${id}, type: compute, handler: count }`).join('\n')),
  }),
  fault('path-not-allowed', 'a path out of the sandbox', {
    read_queue: 'read_queue\n    sandbox_dir: work\n    inputs: { file: «../queue.csv» }',
  }),
];
