import { describe, expect, it } from 'vitest';
import { Analysis } from '../../server/src/check/analysis';
import { suppressionFix } from '../../server/src/check/suppress';
import { graph } from '../../server/src/formats/graph';
import { applyEdits } from '../../server/src/syntax/edit/text-edit';
import { NO_FACTS } from '../../server/src/workflow/facts';
import { exampleTexts } from '../../server/src/workflow/rule';
import { GRAPH_FAULTS, SOUND } from '../formats/graph/faults';
import { analyse, fixedBy, summary } from '../support/checking';

const TWO_FAULTS = SOUND.replace('[read, grep]', '[wand, orb]').replace('handler: read_queue', 'tools: [cape]');
const left = async (text: string, config?: string) =>
  summary((await analyse(text, { files: config ? { 'flowvet.yaml': config } : {} })).findings);
const CAPE = 'warning unknown-tool: cape';

describe('a suppression comment', () => {
  it.each(
    Object.entries({
      'on the line': ['[wand, orb]', '[wand, orb] # flowvet: ignore[unknown-tool] from a plugin'],
      'above the entry': ['    tools: [wand', '    # flowvet: ignore[unknown-tool]\n    tools: [wand'],
      'above the node': ['  - id: bugs', '  # flowvet: ignore[unknown-tool]\n\n  # Another comment.\n  - id: bugs'],
    }),
  )('covers no more than it says: %s', async (_, [old, text]) =>
    expect(await left(TWO_FAULTS.replace(old, text))).toEqual([CAPE]),
  );

  it('covers the file', async () =>
    expect(await left(`${TWO_FAULTS}# flowvet: ignore-file[unknown-tool]`)).toEqual([]));

  it('is reported for each rule of its list that hides nothing, and the fix keeps the others', async () => {
    const text = TWO_FAULTS.replace('orb]', 'orb] # flowvet: ignore[dead-end, unknown-tool]');
    expect(await left(text)).toEqual([CAPE, 'warning unused-suppression: dead-end']);
    expect(await fixedBy('unused-suppression', text)).toContain('orb] # flowvet: ignore[unknown-tool]\n');
  });

  it('means nothing inside a prompt', async () => {
    expect(
      await left(TWO_FAULTS.replace('Sort the bugs.', '|\n      # flowvet: ignore-file[unknown-tool]')),
    ).toHaveLength(3);
  });

  it('cannot hide that the file is not YAML', async () => {
    expect(await left(`# flowvet: ignore-file[invalid-yaml]\n${SOUND.replace('Sort the', '"Sort the')}`)).toEqual([
      'critical invalid-yaml: "Sort the bugs.',
    ]);
  });

  it('is offered for every finding, and hides it without changing the workflow', async () => {
    const inPrompt = {
      ...GRAPH_FAULTS[0],
      text: SOUND.replace('Sort the bugs.', '|\n      Sort\n      {{confirm}}').replace(
        'waiting: fetch',
        'waiting: confirm',
      ),
    };
    for (const fault of [...GRAPH_FAULTS, inPrompt]) {
      const analysis = await analyse(exampleTexts(fault).faulty, fault);
      const [finding] = analysis.findings;
      const others = analysis.findings.filter(({ rule }) => rule !== finding.rule);
      const after = analysis.fork(applyEdits(analysis.text, suppressionFix(finding, analysis.document, false)!.edits));
      expect(summary(after.findings), after.text).toEqual(summary(others));
      expect(graph.dialect.value(after.document.root)).toEqual(graph.dialect.value(analysis.document.root));
    }
  });
});

it('lets the configuration regrade a rule or turn it off', async () => {
  expect(await left(TWO_FAULTS, 'rules: { unknown-tool: error }')).toContain('error unknown-tool: cape');
  expect(await left(TWO_FAULTS, 'rules: { unknown-tool: off }')).toEqual([]);
});

it('reports a rule that throws, and still runs the others', () => {
  const broken = { ...graph.rules[0], id: 'broken', workflow: () => void JSON.parse('{') };
  const { findings } = new Analysis(TWO_FAULTS, NO_FACTS, { ...graph, rules: [broken] });
  expect(findings.map(({ rule }) => rule)).toEqual(['rule-crashed', 'unknown-tool', 'unknown-tool', 'unknown-tool']);
  expect(findings[0].message).toContain('`broken` failed');
});
