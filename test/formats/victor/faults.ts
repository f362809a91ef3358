import {
  checkExample,
  configured,
  DONE,
  REPLY,
  SORT,
  victorExample,
} from '../../../server/src/formats/victor/rules/example';
import type { RuleExample } from '../../../server/src/workflow/rule';
import type { Fault } from '../../support/faults';

const fault = (rule: string, name: string, example: RuleExample): Fault => ({ ...example, rule, name });
const either = (faulty: string, mended?: string) => `\n<${faulty}${mended === undefined ? '' : `\n>${mended}`}`;

/** One line of a workflow's own keys, or of a node of some type, as it is faulty and mended. */
const setting = (faulty: string, mended?: string) => victorExample(SORT, { top: either(faulty, mended) });
const inNode = (lines: string) => (faulty: string, mended?: string) =>
  victorExample(lines + either(`  ${faulty}`, mended && `  ${mended}`) + REPLY);
const agent = inNode(SORT);
const compute = inNode('\n- id: count\n  type: compute\n  handler: data_transform');
const hitl = inNode('\n- id: ask\n  type: hitl\n  prompt: Go on?');
const transform = inNode('\n- id: note\n  type: transform');
const BRANCHES = '\n  branches:\n    "true": sort\n    default: done';
const condition = (faulty: string, mended: string) =>
  checkExample(either(`  condition: ${faulty}`, `  condition: ${mended}`) + BRANCHES);
const branch = (faulty: string, mended: string) =>
  checkExample(`\n  condition: sort\n  branches:\n    "true": sort${either(`    ${faulty}`, `    ${mended}`)}`);
const group = (lines: string, after = DONE) =>
  victorExample(`\n- id: both\n  type: parallel${lines}${SORT}${REPLY}${after}`);
const GROUP = '\n  parallel_nodes: [sort, reply]';
const reference = (faulty: string) =>
  victorExample(SORT + either(`- $ref: «${faulty}»`, '- $ref: gates.yaml'), {
    files: { 'gates.yaml': 'nodes:\n  - { id: approval, type: hitl, prompt: Go on }\n' },
  });
const file = (faulty: string): RuleExample => ({
  format: 'victor',
  text: `${faulty.replace(/^/gm, '<')}\n${victorExample(SORT).text.replace(/^(?=.)/gm, '>')}`,
  ...configured('formats: { workflow.yaml: victor }'),
});

const REFUSED_AT_LOAD = [
  fault(
    'unquoted-template',
    'a goal that YAML reads as a map',
    inNode('\n- id: sort\n  role: planner')('goal: «{{task}}»', 'goal: "{{task}}"'),
  ),
  fault('wrong-type', 'a root that is no map', file('«triage»')),
  fault('wrong-type', 'null workflows', file('workflows: «null»')),
  fault('wrong-type', 'workflows as a list', file('workflows: «[triage]»')),
  fault(
    'no-workflow',
    'steps in place of nodes',
    file('workflows:\n  «triage»:\n    steps: [{ id: done, type: transform }]'),
  ),
  fault('out-of-range', 'empty nodes', file('workflows:\n  triage:\n    nodes: «[]»')),
  fault('wrong-type', 'null nodes', file('workflows:\n  triage:\n    nodes: «null»')),
  fault('wrong-type', 'nodes as a map', file('workflows:\n  triage:\n    nodes: «{ sort: {} }»')),
  fault(
    'missing-key',
    'no id',
    victorExample(`${SORT}${either('- «type»: transform', '- id: done\n>  type: transform')}`),
  ),
  fault('wrong-type', 'a plain string as a node', victorExample(SORT + either('- «reply»'))),
  fault('invalid-value', 'a type in capitals', agent('type: «Agent»', 'type: agent')),
  fault('invalid-value', 'a team', agent('type: «team»', 'type: agent')),
  fault(
    'invalid-value',
    'an end node',
    victorExample(`${SORT}\n- id: done${either('  type: «end»', '  type: transform')}`),
  ),
  fault('unknown-entry', 'a missing start', setting('start_node: «srot»', 'start_node: sort')),
  fault('unknown-target', 'a dangling next', agent('next: [«relpy»]', 'next: [reply]')),
  fault('unknown-target', 'a dangling branch', branch('"false": «dnoe»', '"false": done')),
  fault('unknown-target', 'an end marker', victorExample(SORT + either('  next: [«__end__»]'))),
  fault(
    'unknown-target',
    'a dangling child',
    group(`${either('  parallel_nodes: [sort, «relpy»]', GROUP.slice(1))}\n  next: [done]`),
  ),
  fault(
    'unreachable-at-load',
    'a skipped node',
    victorExample(`${SORT}${either('  next: [done]')}${REPLY.replace('reply', '«reply»')}${DONE}`),
  ),
  fault('wrong-type', 'null next', agent('next: «null»')),
  fault('wrong-type', 'a scalar next', agent('next: «reply»', 'next: [reply]')),
  fault('wrong-type', 'a list as a branch target', branch('"false": «[done]»', '"false": done')),
  fault('wrong-type', 'a boolean condition', condition('«true»', 'sort')),
  fault('wrong-type', 'a null transform', transform('transform: «null»')),
  fault(
    'wrong-type',
    'branches as a list',
    checkExample(`\n  condition: sort${either('  branches: «[done]»', '  branches: { default: done }')}`),
  ),
  fault(
    'wrong-type',
    'null parallel_nodes',
    group(`${either('  parallel_nodes: «null»', GROUP.slice(1))}\n  next: [done]`),
  ),
  fault('invalid-value', 'a bad hitl_type', hitl('hitl_type: «aproval»', 'hitl_type: approval')),
  fault('invalid-value', 'a bad fallback', hitl('fallback: «default»', 'fallback: abort')),
  fault('invalid-value', 'a bad execution_target', compute('execution_target: «dokcer»', 'execution_target: Docker')),
  fault('invalid-constraint', 'a scalar constraint', compute('constraints: «llm»', 'constraints: none')),
  fault('invalid-constraint', 'none beside others', compute('constraints: [«none», llm]', 'constraints: [LLM]')),
  fault('wrong-type', 'a constraint that is no text', compute('constraints: [llm, «3»]', 'constraints: [llm]')),
  fault('wrong-type', 'inputs as a list', compute('inputs: «[sort]»', 'inputs: {}')),
  fault('wrong-type', 'null metadata', setting('metadata: «null»')),
  fault('wrong-type', 'a service that is no map', setting('services: { db: «postgres» }', 'services: { db: {} }')),
  fault('wrong-type', 'a scalar llm_config', agent('llm_config: «fast»')),
  ...['services', 'schedule', 'execution', 'batch_config', 'temporal_context'].map((key) =>
    fault('wrong-type', `a scalar ${key}`, setting(`${key}: «daily»`, `${key}: {}`)),
  ),
  fault('broken-ref', 'a missing file', reference('gate.yaml')),
  fault('broken-ref', 'a missing node', reference('gates.yaml#review')),
  fault('broken-ref', 'a file outside the folder', reference('../gates.yaml')),
];

const REFUSED_BY_THE_COMPILER = [
  fault(
    'unreachable-at-load',
    'behind a condition’s next',
    victorExample(`
- id: check
  type: condition
  condition: waiting
<  next: [reply]
  branches:
>    "true": reply
    default: done${REPLY.replace('reply', '«reply»')}${DONE}`),
  ),
  fault(
    'unreachable-at-load',
    'behind a child’s next',
    group(
      `${GROUP}${either('  next: [done]', '  next: [note]')}`,
      `\n<  next: [note]\n- id: «note»\n  type: transform${DONE}`,
    ),
  ),
  fault(
    'edge-into-parallel',
    'a branch into a child',
    group(
      `${GROUP}\n  next: [check]`,
      `
- id: check
  type: condition
  condition: sort
  branches:${either('    "true": «sort»', '    "true": both')}
    "false": done${DONE}`,
    ),
  ),
  fault(
    'edge-into-parallel',
    'a parallel node’s next into a child',
    group(GROUP + either('  next: [«sort»]', '  next: [done]')),
  ),
  fault(
    'edge-into-parallel',
    'a start in a child',
    victorExample(`${SORT}\n- id: both\n  type: parallel\n  parallel_nodes: [sort]`, {
      top: either('start_node: «sort»', 'start_node: both'),
    }),
  ),
  fault(
    'non-text-id',
    'an integer as a next target',
    victorExample(
      `${SORT}${either('  next: [«2»]', '  next: ["2"]')}${either('- id: 2', '- id: "2"')}\n  type: transform`,
    ),
  ),
  fault(
    'reserved-id',
    'a node named __end__',
    victorExample(`${SORT}${either('  next: [__end__]')}${either('- id: «__end__»', '- id: done')}\n  type: transform`),
  ),
  fault('out-of-range', 'negative max_iterations', setting('max_iterations: «-1»', 'max_iterations: 5')),
  fault('wrong-type', 'quoted max_iterations', setting('max_iterations: «"5"»', 'max_iterations: 0')),
  fault('wrong-type', 'a timeout with a unit', setting('timeout: «5m»', 'timeout: 300')),
  fault('out-of-range', 'a tiny timeout', setting('execution: { timeout: «0.01» }', 'execution: { timeout: 0 }')),
];

/** Faults that Victor lets through. */
export const MISREAD_FAULTS: Fault[] = [
  fault('unknown-key', 'next_nodes', agent('«next_nodes»: [reply]', 'next: [reply]')),
  fault('unknown-key', 'allowed_tools', agent('«allowed_tools»: [read]', 'tools: [read]')),
  fault('unknown-key', 'entry_point', setting('«entry_point»: sort', 'start_node: sort')),
  fault(
    'unknown-key',
    'instructions in place of a goal',
    inNode('\n- id: sort\n  role: planner')('«instructions»: Sort.', 'goal: Sort.'),
  ),
  fault(
    'unknown-key',
    'a misspelt type key',
    inNode('\n- id: ask\n  prompt: Go on?\n  fallback: abort')('«tpye»: hitl', 'type: hitl'),
  ),
  fault(
    'missing-key',
    'no type on a compute node',
    victorExample('\n- id: «count»\n>  type: compute\n  handler: data_transform'),
  ),
  fault('ignored-key', 'a timeout that another overrides', inNode(`${SORT}\n  timeout_seconds: 5`)('«timeout»: 9')),
  fault(
    'incomplete-node',
    'a compute node with nothing to run',
    victorExample('\n- id: «count»\n  type: compute\n>  tools: [grep]'),
  ),
  fault(
    'unknown-role',
    'a role that fails the run',
    inNode('\n- id: sort\n  goal: Sort.')('role: «analyst»', 'role: analyzer'),
  ),
  fault('duplicate-key', 'a second goal', agent('«goal»: Sort them again.')),
  fault(
    'unconditional-cycle',
    'a cycle through a group',
    group(`${GROUP}${either('  next: [«both»]', '  next: [done]')}`, DONE.replaceAll('\n', '\n>')),
  ),
  fault(
    'unsupported-condition',
    'a negation',
    checkExample(
      `${either('  condition: «not sort»', '  condition: sort')}\n  branches: { "true": done, "false": done, default: done }`,
    ),
  ),
  fault('misread-comparison', 'a key on the right', condition('waiting >= «limit»', 'waiting >= 3')),
  fault('misread-comparison', 'null', condition('waiting == «null»', 'waiting == none')),
  fault('misread-comparison', 'a percentage', condition('waiting >= «80%»', 'waiting >= 2025-01-01')),
  fault('misread-comparison', 'two lists', condition('a in [«1] or b in [2»]', 'a in [this or that, 2]')),
  fault(
    'misread-transform',
    'a difference',
    transform('transform: n = «n - 1»', 'transform: n = All done - see notes'),
  ),
  fault(
    'misread-transform',
    'a second assignment',
    transform('transform: n = «1, m = 2»', 'transform: n = "1; m = 2"'),
  ),
  fault('misread-transform', 'a placeholder', transform('transform: n = «"Saw {{reply}}"»', 'transform: n = "Saw it"')),
  fault(
    'unresolved-input',
    'a placeholder',
    inNode('\n- id: find\n  type: compute\n  tools: [grep]')(
      'inputs: { text: "«{{word}}»" }',
      'inputs: { text: "${{ a }}" }',
    ),
  ),
  fault(
    'unresolved-input',
    'a placeholder that is no Go template',
    inNode('\n- id: list\n  type: compute\n  tools: [grep]')(
      'inputs: { text: "«{{ending}}»" }',
      'inputs: { text: "{{range .items}}{{.name}}{{ else }}none{{end}}" }',
    ),
  ),
  fault(
    'misread-transform',
    'a second assignment that is no selector',
    transform('transform: n = «web, tier=db»', 'transform: n = app=web,tier=db'),
  ),
  fault('unresolved-input', '$state for a handler', compute('inputs: { a: «$state.a» }', 'inputs: { a: $ctx.a }')),
  fault('misread-transform', 'arithmetic', transform('transform: n = «n + 1»', 'transform: n = 1')),
  fault('misread-transform', 'arithmetic on ctx', transform('transform: n = «ctx.n + 1»', 'transform: n = ctx.n')),
];

/** One fault for each reason that Victor has to refuse a file. */
export const REFUSED_FAULTS: Fault[] = [...REFUSED_AT_LOAD, ...REFUSED_BY_THE_COMPILER];
