import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Editor } from '../harness/editor';
import { eventually } from '../harness/eventually';
import { scenario } from '../harness/scenario';
import { chainOf, lineOf, SOUND } from '../workflows';

const RELEASE = readFileSync(new URL('../fixtures/release.yaml', import.meta.url), 'utf8');

async function showGraph(editor: Editor) {
  await editor.command('View: Close Primary Side Bar');
  await editor.command('Flowvet: Show Graph');
  const panel = editor.webview();
  await panel.locator('[data-node]').first().waitFor();
  return {
    panel,
    node: (id: string) => panel.locator(`[data-node="${id}"]`),
    isSelected: (id: string) => panel.locator(`[data-node="${id}"][aria-selected="true"]`).waitFor(),
    camera: () => panel.locator('.camera').getAttribute('transform'),
  };
}

scenario(
  'the graph and the source follow each other',
  { files: { 'release.yaml': RELEASE }, open: 'release.yaml' },
  async (editor) => {
    const { panel, node, isSelected, camera } = await showGraph(editor);

    await editor.goTo(lineOf(RELEASE, 'goal: Fix the'));
    await isSelected('repair');
    await editor.screenshot('graph-dark');

    await node('sign_off').click();
    await editor.statusBar(`Ln ${lineOf(RELEASE, 'id: sign_off')},`).waitFor();
    await editor.page.keyboard.press('ArrowDown');
    await isSelected('publish');
    await editor.page.keyboard.press('Enter');
    await editor.statusBar(`Ln ${lineOf(RELEASE, 'id: publish')},`).waitFor();

    const fitted = await camera();
    await editor.page.keyboard.press('-');
    await eventually(async () => assert.notEqual(await camera(), fitted));
    const zoomed = await camera();
    await node('audit').hover();
    await editor.page.mouse.down();
    await editor.page.mouse.move(1100, 330, { steps: 5 });
    await editor.page.mouse.up();
    await isSelected('publish');
    const moved = await camera();
    assert.notEqual(moved, zoomed);

    await editor.goTo(lineOf(RELEASE, 'id: publish'), 20);
    await editor.type('_<b>now</b>');
    await node('publish_<b>now</b>').getByText('publish_<b>now</b>', { exact: true }).waitFor();
    assert.equal(await camera(), moved);

    await panel.getByLabel('Workflow', { exact: true }).selectOption({ label: 'rollback' });
    await node('restore').waitFor();
    await editor.goTo(lineOf(RELEASE, 'id: audit'));
    await isSelected('audit');
  },
);

const LOOPING =
  SOUND.replace('target: __end__', 'target: draft').replace(
    'entry_point: draft\nnodes:\n',
    (start) => start.replace('draft', 'plan') + '  - { id: plan, type: agent, role: planner, goal: Plan. }\n',
  ) + '  - { source: plan, target: draft }\n';

scenario(
  'the graph shows findings, and lights the path of one',
  { files: { 'loop.yaml': LOOPING }, open: 'loop.yaml', theme: 'light' },
  async (editor) => {
    const { panel } = await showGraph(editor);
    await panel
      .getByRole('option', { name: /finding/ })
      .first()
      .waitFor();
    await panel.getByRole('button', { name: /draft → review → draft/ }).click();
    await panel.locator('.has-path').waitFor();
    const lit = await panel.locator('[data-node].lit .label').allTextContents();
    assert.deepEqual(lit, ['draft', 'review']);
    assert.equal(await panel.locator('.lit > .edge').count(), 2);
    await editor.screenshot('graph-path');
  },
);

scenario(
  'the graph is whole at 200 nodes, and a neighbourhood at 2,000',
  { files: { 'a.yaml': chainOf(200), 'large.yaml': chainOf(2000) }, open: 'a.yaml' },
  async (editor) => {
    const { panel, isSelected } = await showGraph(editor);
    assert.equal(await panel.locator('[data-node]').count(), 200);

    await editor.open('large.yaml');
    await editor.goTo(1004);
    await isSelected('step_1000');
    await panel.getByText('the 60 nodes nearest to step_1000, of 2000').waitFor();
    await editor.screenshot('graph-large');
  },
);
