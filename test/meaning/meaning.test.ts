import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Analysis } from '../../server/src/check/analysis';
import { canonicalText } from '../../server/src/meaning/canonical';
import { changesInMeaning, meaningOf } from '../../server/src/meaning/meaning';
import { openWorkflow } from '../../server/src/project/open-workflow';
import { folderWith } from '../support/folder';

const meaning = (text) => meaningOf(new Analysis(text));
const FLOW = `entry_point: deploy
nodes:
  - id: deploy
    type: compute
    tools: [shell] # flowvet: ignore[privileged-tool] it deploys
`;

test('style, comments and line numbers mean nothing', () => {
  const restyled = `# Deploys.\r\nnodes:\r\n- tools: ["shell"]   #flowvet: ignore[privileged-tool]  it deploys\r\n  type: 'compute'\r\n  id: deploy\r\n\r\nentry_point: deploy`;
  expect(canonicalText(meaning(restyled))).toBe(canonicalText(meaning(FLOW)));
});

test('a suppression is tied to what it covers', () => {
  const covers = (text) => meaning(text).suppressions.map((suppression) => suppression.covers);
  const bare = FLOW.replace(/ #.*/, '');
  expect(covers(FLOW)).toEqual(['nodes[deploy].tools']);
  expect(covers(bare.replace('  - id', '  # flowvet: ignore[a]\n  - id'))).toEqual(['nodes[deploy]']);
  expect(covers(bare.replace('- id: deploy', '$& # flowvet: ignore[a]'))).toEqual(['nodes[deploy].id']);
  expect(covers(`${bare}# flowvet: ignore-file[a, b]\n`)).toEqual(['', '']);
});

test('changes of value and of suppression are named', () => {
  const later = `# flowvet: ignore-file[dead-end]\n${FLOW.replace(/\[shell\].*/, '[shell, web]')}`;
  expect(changesInMeaning(meaning(FLOW), meaning(later))).toEqual([
    '`deploy` gained `web` in `tools`',
    'A comment now suppresses `dead-end` in the whole file',
    'A comment no longer suppresses `privileged-tool` in `nodes[deploy].tools` (it deploys)',
  ]);
});

test('a `$ref` means what it refers to', async () => {
  const flow = 'workflows:\n  main:\n    nodes:\n      - $ref: gates.yaml#ask\n';
  const meaningWith = async (fallback) => {
    const gates = `nodes:\n  - { id: ask, type: hitl, prompt: Go on?, fallback: ${fallback} }\n`;
    const folder = folderWith({ 'flow.yaml': flow, 'gates.yaml': gates });
    return meaningOf((await openWorkflow(join(folder, 'flow.yaml'))).analysis);
  };
  expect(changesInMeaning(await meaningWith('abort'), await meaningWith('continue'))).toEqual([
    '`ask` changed `fallback` from `abort` to `continue` (in `workflows.main`)',
  ]);
});
