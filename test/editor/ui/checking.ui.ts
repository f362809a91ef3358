import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import type { Editor } from '../harness/editor';
import { eventually } from '../harness/eventually';
import { scenario } from '../harness/scenario';
import { lineOf, MISSPELT, SOUND } from '../workflows';

/** Leaves the Problems panel a few rows, for the picture. */
async function shrinkPanel({ page }: Editor) {
  const panel = page.locator('.part.panel');
  await panel.waitFor();
  const { x, y, height } = (await panel.boundingBox())!;
  await page.mouse.move(x + 600, y);
  await page.mouse.down();
  await page.mouse.move(x + 600, y + height - 135, { steps: 3 });
  await page.mouse.up();
}

const TRIAGE = readFileSync(new URL('../../../examples/graph/faulty-triage.yaml', import.meta.url), 'utf8');

scenario(
  'the lightbulb repairs a faulty example',
  { files: { 'triage.yaml': TRIAGE }, open: 'triage.yaml' },
  async (editor) => {
    await editor.page.setViewportSize({ width: 1100, height: 860 });
    await editor.command('View: Close Primary Side Bar');
    await editor.squiggles('error').first().waitFor();
    await editor.statusBar('graph: FIXABLE').waitFor();
    await editor.command('View: Focus Problems');
    await shrinkPanel(editor);
    await editor.goTo(lineOf(TRIAGE, 'target: relpy'), 15);
    await editor.openLightbulb();
    await editor.screenshot('quick-fix');
    await editor.chooseAction('reply');
    await editor.page.locator('.tab.dirty').waitFor();
    await editor.save();
    assert.equal(editor.read('triage.yaml'), TRIAGE.replace('relpy', 'reply'));
  },
);

const files = { 'flow.yaml': MISSPELT, 'compose.yaml': 'services: {}\n' };

scenario(
  'checking and quick fixes work in an untrusted workspace, and running does not',
  { files, open: 'flow.yaml', trusted: false },
  async (editor) => {
    await editor.statusBar('Restricted Mode').waitFor();
    await editor.squiggles('error').first().waitFor();
    await editor.command('Flowvet: Fix All Safe Problems');
    await editor.statusBar('graph: PASS').waitFor();
    await editor.save();
    assert.equal(editor.read('flow.yaml'), SOUND);

    await editor.command('Flowvet: Run Quality Gate');
    await editor.notification('needs a trusted workspace').waitFor();
  },
);

scenario(
  'the status bar leads to the report, a rule has a page, and other files get nothing',
  { files, open: 'flow.yaml' },
  async (editor) => {
    const graphButton = editor.page.locator('.editor-actions [aria-label*="Show Graph"]');
    await graphButton.waitFor();
    const report = editor.page.locator('.view-line', { hasText: 'unknown-target' }).first();
    await editor.follow(editor.statusBar('graph: FIXABLE'), report);
    await editor.screenshot('report');

    await editor.goTo(14);
    await editor.command('Flowvet: Explain Rule');
    await editor.pick('on this line');
    await editor.webview().getByRole('heading', { name: 'unknown-target' }).waitFor();
    await editor.screenshot('rule');

    await editor.open('flow.yaml');
    await editor.statusBar('graph:').waitFor();
    await graphButton.first().waitFor();
    await editor.open('compose.yaml');
    await editor.statusBar('graph:').waitFor({ state: 'hidden' });
    await eventually(async () => assert.equal(await graphButton.count(), 0));
    await editor.command('Flowvet: Show Report');
    await editor.notification('compose.yaml is not a workflow').waitFor();
  },
);

let connections = 0;
// Opened before the scenario, whose settings need its address.
const silent = createServer(() => connections++).unref();
await once(silent.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(silent.address() as AddressInfo).port}`;
const settings = { 'flowvet.model.provider': 'openai', 'flowvet.model.baseUrl': url, 'flowvet.kanban.url': url };

scenario(
  'checking starts offline and signed out: with no key, and with servers that never answer',
  { files, open: 'flow.yaml', settings },
  async (editor) => {
    await editor.squiggles('error').first().waitFor();
    await editor.command('Flowvet: Fix All Safe Problems');
    await editor.statusBar('graph: PASS').waitFor();
    assert.equal(connections, 0);
  },
);
