import { describe, expect, it } from 'vitest';
import { analyse, summary } from '../support/checking';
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

  it('has no fix where it is only the start of the value', async () => {
    const finding = (await withGoal('{{fetch}}: sort it')).findings.find(({ rule }) => rule === 'unquoted-template');
    expect(finding?.fixes()).toEqual([]);
  });

  it('is one finding when its braces are never closed', async () => {
    expect(summary((await withGoal('{{fetch')).findings)).toHaveLength(1);
  });
});

it('does not ask for output targets under Flowvet’s own engine', async () => {
  const rulesUnder = async (engine: string) =>
    (await analyse(VERITAS, { files: { 'flowvet.yaml': `engine: ${engine}` } })).findings.map(({ rule }) => rule);
  expect(await rulesUnder('veritas')).toContain('missing-output-targets');
  expect(await rulesUnder('flowvet')).not.toContain('missing-output-targets');
});
