import { describe, expect, it } from 'vitest';
import { fixAll } from '../../server/src/check/fix-all';
import { analyse, expectMarks, summary, unmarked } from '../support/checking';

const path = 'workflow.json';
const LINES = `{
  "name": "triage",
  "description": "See https://example.com/a, and “b”.",
  "entry_point": "sort",
  "nodes": [
    { "id": "sort", "type": "agent", "role": "writer",
      "goal": "Sort, then reply" }
  ],
  "edges": [{ "source": "sort", "target": "__end__" }]
}
`;
const GOAL = '"Sort, then reply"';

async function expectOnly(marked: string, message: RegExp): Promise<void> {
  await expectMarks('invalid-json', marked, { path });
  const { findings } = await analyse(unmarked(marked), { path });
  expect(findings.map(({ severity, message }) => [severity, message])).toEqual([
    ['critical', expect.stringMatching(message)],
  ]);
}

const fixed = async (marked: string, unsafe = false) =>
  fixAll(await analyse(unmarked(marked), { path }), { unsafe }).analysis.text;

describe.each([
  ['several lines', LINES],
  ['one line', JSON.stringify(JSON.parse(LINES))],
  ['tabs and CRLF', LINES.replaceAll('  ', '\t').replaceAll('\n', '\r\n')],
])('JSON with %s', (_, sound) => {
  it('is sound', async () => expect(summary((await analyse(sound, { path })).findings)).toEqual([]));

  it.each([
    sound.replace('"writer"', '«“writer”»'),
    sound.replace(GOAL, '«“Sort, then reply”»'),
    sound.replace(GOAL, '«‘Sort, then reply’»'),
    sound.replace(GOAL, '«“Sort, then reply"»'),
    sound.replace(GOAL, '«"Sort, then reply”»'),
    sound.replace('"sort"', '«“sort”»').replace(GOAL, '“Sort, then reply”'),
    sound.replace(/"(\w+|Sort, then reply)"/g, '“$1”').replace('“name”', '«$&»'),
  ])('has one finding and a safe fix for curly quotes: %#', async (text) => {
    await expectOnly(text, /curly quotes/);
    expect(await fixed(text)).toBe(sound);
  });

  it.each([
    ['"Read C:«\\w»ork\\new"', /backslash/, '"Read C:\\\\work\\\\new"'],
    ['"One\\nC:«\\u»sers"', /backslash/, undefined],
    ['«{{task}}»', /no quotes/, '"{{task}}"'],
    ["«'Sort'»", /double quotes/, undefined],
    ['«!sort»', /not JSON/, undefined],
    ['«*sort»', /not JSON/, undefined],
  ])('has one finding for %s', async (goal, message, mended) => {
    await expectOnly(sound.replace(GOAL, goal), message);
    if (mended) expect(await fixed(sound.replace(GOAL, goal), true)).toBe(sound.replace(GOAL, mended));
  });

  it('is refused though the rules for YAML are off', async () => {
    const files = { 'flowvet.yaml': 'rules: { curly-quotes: off, unquoted-template: off }' };
    for (const goal of ['«“Sort”»', '«{{task}}»'])
      await expectMarks('invalid-json', sound.replace(GOAL, goal), { path, files });
  });
});

describe('a comment in JSON', () => {
  it.each([
    LINES.replace('{\n', '{\n  «// note»\n'),
    LINES.replace('"triage",', '"triage", «//it\'s: "a"»').replace('  ],', '  ], // b'),
    LINES.replace('\n  ],', ' «// c»\n  ],'),
    LINES.replace(GOAL, `${GOAL} «/* c */»`),
    `«/* Steps:\n- one\n*/»\n${LINES}`,
    `${LINES}«// end»\n`,
  ])('is one finding, and only an unsafe fix removes it: %#', async (text) => {
    await expectOnly(text, /JSON has no comments/);
    expect([await fixed(text), await fixed(text, true)]).toEqual([unmarked(text), LINES]);
  });

  it('may be written as in YAML', () => expectOnly(LINES.replace('{\n', '{\n  «# a note»\n'), /JSON has no comments/));

  it('is one finding in a YAML file too', async () =>
    expect(summary((await analyse(LINES.replace('{\n', '{\n  // note\n'))).findings)).toEqual([
      'critical invalid-yaml: // note',
    ]));

  it.each(['//host/share', 'see http://a // b'])('is not the YAML value %s', async (goal) =>
    expect(summary((await analyse(LINES.replace(GOAL, goal))).findings)).toEqual([]),
  );
});

it('closes a quote that JSON leaves open', async () => {
  const text = LINES.replace('"triage",', '«"triage,»');
  await expectOnly(text, /never closed/);
  expect(await fixed(text, true)).toBe(LINES);
});

it('marks a bad escape in one line of YAML', () =>
  expectMarks('invalid-yaml', JSON.stringify(JSON.parse(LINES)).replace(GOAL, '"C:«\\»work"')));
