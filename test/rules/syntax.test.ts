import { describe, expect, it } from 'vitest';
import { analyse, expectMarks, fixedBy, summary, unmarked } from '../support/checking';
import { SOUND } from '../formats/graph/faults';

const VICTOR = `workflows:
  triage:
    metadata: { owner: support }
    nodes:
      - { id: sort, type: agent, role: planner, goal: Sort., next: [reply] }
      - { id: reply, type: agent, role: planner, goal: Reply. }
`;
const VERITAS = `id: triage
name: Triage
version: 1
variables: { queue: support }
agents:
  - { id: sorter, role: planner }
steps:
  - { id: sort, type: agent, agent: sorter, input: Sort. }
`;
const GRAPH = `${SOUND}metadata: { owner: support }\n`;
const FILES = { graph: GRAPH, victor: VICTOR, veritas: VERITAS };

describe('curly quotes', () => {
  it.each([
    ['graph', /(?<=owner: )support/, 'warning', false],
    ['graph', /(?<=handler: )read_queue/, 'warning', true],
    ['graph', /(?<=target: )merge/, 'error', true],
    ['graph', /(?<=role: )analyst/, 'error', true],
    ['graph', /(?<=tool_budget: )20/, 'error', true],
    ['graph', /id(?=: merge)/, 'error', true],
    ['victor', /support/, 'warning', false],
    ['victor', /planner/, 'warning', true],
    ['victor', /(?<=id: )sort/, 'warning', true],
    ['victor', /(?<=id: )reply/, 'error', true],
    ['victor', /agent/, 'error', true],
    ['veritas', /support/, 'warning', false],
    ['veritas', /planner/, 'warning', true],
    ['veritas', /sorter/g, 'warning', true],
    ['veritas', /sorter/, 'error', true],
    ['veritas', /triage/, 'error', true],
  ] as const)('in %s around %s: %s', async (format, value, severity, safe) => {
    const { findings } = await analyse(FILES[format].replace(value, '“$&”'));
    const loud = findings.filter((finding) => finding.severity !== 'info');
    expect(loud.map((each) => [each.rule, each.severity, each.fixes()[0].safe])).toEqual([
      ['curly-quotes', severity, safe],
    ]);
  });
});

describe('an unquoted template', () => {
  const withGoal = (goal: string) => analyse(SOUND.replace('Sort the bugs.', goal));

  it.each(['{{fetch}}: sort it', '{{fetch}}:', '{{fetch}} and {{ fetch }}'])('is quoted whole: %s', async (goal) => {
    expect(summary((await withGoal(`${goal} # why`)).findings)).toEqual([
      expect.stringContaining(`unquoted-template: ${goal}`),
    ]);
    expect(await fixedBy('unquoted-template', SOUND.replace('Sort the bugs.', goal))).toContain(`goal: "${goal}"\n`);
  });

  it('is one finding when its braces are never closed', async () => {
    expect(summary((await withGoal('{{fetch')).findings)).toHaveLength(1);
  });
});

it.each(['{task} first', '[WIP] Sort them.'])('offers quotes for a text that starts with brackets: %s', async (goal) =>
  expect(await fixedBy('invalid-yaml', SOUND.replace('Sort the bugs.', goal))).toContain(`goal: "${goal}"\n`),
);

it.each([
  ['"Sort\n\tthe\n      bugs."', '"Sort\n      the\n      bugs."'],
  ['[a,\n  b]', '[a,\n      b]'],
])('indents the further lines of %j', async (written, mended) =>
  expect(await fixedBy('under-indented-value', SOUND.replace('Sort the bugs.', written))).toBe(
    SOUND.replace('Sort the bugs.', mended),
  ),
);

describe('what only PyYAML refuses', () => {
  const withTop = (lines: string, text = VICTOR) => `${lines}\n${text}`;

  it.each([
    'a: &x 1\nb: «&x» 2',
    'a: [&x 1, «&x» 2]',
    'a:«\t»1',
    'a: 1«\t»',
    'a: one«\t»two',
    '«\t»# note',
    'a: |\n  b\nc: 1«\t»# d',
  ])('is reported in victor alone: %j', async (lines) => {
    await expectMarks('invalid-yaml', withTop(lines));
    await expectMarks('invalid-yaml', withTop(unmarked(lines), VERITAS));
  });

  it.each(['a: "&x &x\t"', 'a: R&D and R&D # &x\t&x', 'a: |\n  &x\n  \t&x\t', "a: &x 1\nb: &y '\t'"])(
    'is not %j',
    (lines) => expectMarks('invalid-yaml', withTop(lines)),
  );

  it.each(['"one\n\ttwo"', "'one\n\ttwo\n    three'"])('is not the tab in the quoted %j', async (value) => {
    const text = withTop(`a:\n  b: ${value}`);
    await expectMarks('invalid-yaml', text);
    await expectMarks('tab-indentation', text);
  });

  it('is mended with spaces', async () =>
    expect(await fixedBy('invalid-yaml', withTop('a:\t1\t'))).toBe(withTop('a: 1')));
});

it('does not ask for output targets under Flowvet’s own engine', async () => {
  const rulesUnder = async (engine: string) =>
    (await analyse(VERITAS, { files: { 'flowvet.yaml': `engine: ${engine}` } })).findings.map(({ rule }) => rule);
  expect(await rulesUnder('veritas')).toContain('missing-output-targets');
  expect(await rulesUnder('flowvet')).not.toContain('missing-output-targets');
});
