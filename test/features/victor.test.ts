import { describe, expect, test } from 'vitest';
import { accepted, cursorsIn, defined, hinted, hovered, labelsAt, outlined, referenced, renamed } from './cursor';
import { PYTHON, VICTOR } from './workflows';

const { swap, cursorAt } = cursorsIn(VICTOR);
const PACKAGE = { path: 'pkg/workflows/fix.yaml', files: { 'pkg/escape_hatches.py': PYTHON } };
const IDS = ['plan', 'build', 'test', 'check', 'done'];

describe('completion', () => {
  test.each([
    ['start_node: plan', 'start_node: ¦', IDS],
    ['"false": done', '"false": ¦', IDS],
    ['goal: Build it.', 'next: [¦', ['build']],
    ['"false": done', '¦', ['false', 'default']],
    ['{{plan}}', '{{¦}}', ['failures', 'patch', 'plan']],
    ['$ctx.patch', '$ctx.¦', ['failures', 'patch', 'plan']],
    ['type: compute', 'type: ¦', ['agent', 'compute', 'condition', 'parallel', 'transform', 'hitl']],
    ['Make a plan.', 'Make a ¦', []],
    ['{{plan}}', '{¦}', []],
  ])('%s → %s', async (old, typed, labels) => {
    expect((await labelsAt(swap(old, typed))).sort()).toEqual(labels.toSorted());
  });

  test('knows the names and the results in the package’s Python', async () => {
    expect(await labelsAt(swap('handler: run_tests', 'handler: ¦'), PACKAGE)).toContain('run_tests');
    expect(await labelsAt(swap('failures > 0', '¦'), PACKAGE)).toEqual(
      expect.arrayContaining(['tests_passing', 'failures']),
    );
    const text = swap('"true": build\n          "false": done', 'passing: done\n          ¦').replace(
      'failures > 0',
      'tests_passing',
    );
    expect(await labelsAt(text, PACKAGE)).toEqual(['failing', 'no_tests', 'default']);
  });

  test('quotes a branch key that PyYAML would read as a boolean', async () => {
    expect(await accepted(swap('"false": done', 'fa¦'), 'false')).toContain('          "false": \n');
  });

  test('a node without a type has an agent’s keys, but not those that the engine ignores', async () => {
    const labels = await labelsAt(swap('role: planner', '¦'));
    expect(labels).toEqual(expect.arrayContaining(['role', 'tools', 'type', 'next']));
    for (const key of ['goal', 'handler', 'llm_config', 'allowed_tools']) expect(labels).not.toContain(key);
  });

  test('each type of node has a snippet', async () => {
    expect(await accepted(`${VICTOR}      - ¦\n`, '<condition>')).toMatch(
      /- id: condition\n {8}type: condition\n {8}condition: .*\n {8}branches:\n {10}default: /,
    );
  });
});

test.each([
  ['start_node: pl¦an', /Comes after: the start of the run\.\nLeads to: `build` \(implicit\)\./],
  ['fail¦ures > 0', /Produced by `test`/],
  ['role: pla¦nner', /It grants .*`read`/],
  ['run_t¦ests', /Registered in `escape_hatches.py`, line 5\./],
  ['start_n¦ode', /^`start_node`: /],
])('hover at %s', async (place, text) => {
  expect(await hovered(cursorAt(place), PACKAGE)).toMatch(text);
});

test('names stay inside their workflow', async () => {
  expect(await defined(cursorAt('{{pl¦an}}'))).toEqual(['- id: «plan»']);
  expect(await referenced(cursorAt('"true": bu¦ild'))).toEqual(['- id: «build»', '"true": «build»']);
  expect(await renamed(cursorAt('"true": bu¦ild'), 'make')).toEqual(['- id: make', '"true": make']);
});

describe('rename', () => {
  test('of a key reaches inputs, conditions and transforms', async () => {
    expect(await renamed(cursorAt('output: pa¦tch'), 'change')).toEqual([
      'output: change',
      'diff: $ctx.change',
      'transform: result = ctx.change',
    ]);
    expect(await renamed(cursorAt('output: fail¦ures'), 'reds')).toEqual(['output: reds', 'condition: reds > 0']);
  });

  test('reaches placeholders that are meant for a key, though Victor never fills them in', async () => {
    const ask = '- { id: ask, type: hitl, prompt: "Apply {patch}, {{ patch.size }} long, a patch?" }';
    const text = cursorAt('output: pa¦tch').replace('      - id: done', `      ${ask}\n$&`);
    expect(await renamed(text, 'change')).toContain(ask.replace(/patch(?!\?)/g, 'change'));
  });

  test('refuses a name that an expression cannot hold', async () => {
    await expect(renamed(cursorAt('output: fail¦ures'), 'red-tests')).rejects.toThrow('cannot be used');
  });

  test('refuses to change what an alias shares with another workflow', async () => {
    const text = swap('- id: build\n        goal: >', '- id: &shared bu¦ild\n        goal: >').replace(
      '- id: build\n        goal: Build',
      '- id: *shared\n        goal: Build',
    );
    await expect(renamed(text, 'make')).rejects.toThrow('cannot be used');
  });
});

test('`input_mapping` gives a goal names of its own', async () => {
  const goal = (typed: string) => swap('goal: Build it.', `input_mapping: { brief: plan }\n        goal: Use ${typed}`);
  expect(await labelsAt(goal('{{¦}}'))).toContain('brief');
  expect(await defined(goal('{{br¦ief}}'))).toEqual(['input_mapping: { «brief»: plan }']);
  expect(await hovered(goal('{{br¦ief}}'))).toBe('`brief`: this node’s own name for `plan`');
});

test('a file without `workflows` has the same keys', async () => {
  expect(await labelsAt('fix:\n  ¦\n  nodes:\n    - { id: a, goal: Go. }\n')).toContain('start_node');
});

test('outline', async () => {
  const lines = await outlined(VICTOR);
  expect(lines.slice(0, 4)).toEqual(['fix', '  plan agent', '  build agent', '    patch key']);
  expect(lines.slice(-2)).toEqual(['other', '  build agent']);
});

test('hints show the implicit next node, and where a run ends', async () => {
  expect(await hinted(VICTOR)).toEqual([
    '- id: plan ‹→ build›',
    '- id: build ‹→ test›',
    '- id: test ‹→ check›',
    '- id: done ‹→ the run ends›',
    '- id: build ‹→ the run ends›',
  ]);
});
