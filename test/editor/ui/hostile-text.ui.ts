import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { fence } from '../../refine/support';
import { openModelServer } from '../../support/model-server';
import type { Editor } from '../harness/editor';
import { eventually, TRY } from '../harness/eventually';
import { scenario } from '../harness/scenario';
import { lineOf } from '../workflows';

const LINK = '[trap](command:noop)';
/** In double quotes YAML reads `\e` as the escape character. */
const HOSTILE = `<img src=x>${LINK}\\e[31m`;
/** A notification has a zero-width space in it. */
const AS_TEXT = /\[trap\]\u200b?\(command:noop\)/;

/** Reads the place in one go: a hover or a toast may be gone at a second look. `raise` comes before each try. */
async function showsAsText(place: Locator, raise?: () => Promise<void>) {
  const parts = await eventually(async () => {
    await raise?.();
    const found = await place.evaluateAll((all) =>
      all.map((part) => ({
        text: part.textContent,
        images: part.querySelectorAll('img[src="x"]').length,
        links: [...part.querySelectorAll('a')].filter((link) => link.textContent.trim() === 'trap').length,
      })),
    );
    assert.match(found.map(({ text }) => text).join('\n'), AS_TEXT);
    return found;
  });
  assert.deepEqual(
    parts.filter(({ images, links }) => images + links > 0),
    [],
  );
}

/** Points again on each try: the status bar grows as the window starts, which moves its items from under the mouse. */
function tooltipShowsAsText(editor: Editor, target: Locator) {
  return showsAsText(hovers(editor), async () => {
    await editor.restMouse();
    await target.hover();
    await hovers(editor).filter({ hasText: 'trap' }).first().waitFor(TRY);
  });
}

const hovers = ({ page }: Editor) => page.locator('.monaco-hover').filter({ visible: true });
const toasts = ({ page }: Editor) => page.locator('.notification-toast');

const GRAPH = `name: "${HOSTILE}"
entry_point: "${HOSTILE}"
nodes:
  - id: "${HOSTILE}"
    type: agent
    role: executor
    goal: Build it.
    tools: [shell]
  - id: check
    type: condition
    condition: passing
    branches: { "${HOSTILE}": __end__, other: __end__ }
edges:
  - { source: "${HOSTILE}", target: check }
`;
const CONFIGURATION = `conditions: { passing: ["${HOSTILE}", other] }\n`;

scenario(
  'hostile text stays text in hovers, completion, the status bar, a refused rename, the graph and the review',
  { files: { 'flow.yaml': GRAPH, 'flowvet.yaml': CONFIGURATION }, open: 'flow.yaml' },
  async (editor) => {
    const { keyboard } = editor.page;
    await tooltipShowsAsText(editor, editor.statusBar('Approval needed'));

    // The first id has a finding, and the second comes after the first.
    for (const id of ['id: "', 'id: check']) {
      await editor.goTo(lineOf(GRAPH, id), 11);
      await editor.command('Show or Focus Hover');
      await showsAsText(hovers(editor));
      await keyboard.press('Escape');
    }

    await editor.goTo(lineOf(GRAPH, 'condition: passing'), 18);
    const details = editor.page.locator('.suggest-details');
    // One press opens the list, and the next its details.
    await showsAsText(details, async () => {
      if (!(await details.isVisible())) await keyboard.press('Control+Space');
      await details.waitFor(TRY);
    });
    await keyboard.press('Escape');

    await editor.command('Flowvet: Show Graph');
    await showsAsText(editor.webview().locator('main[data-view=graph]'));
    await editor.command('Flowvet: Review Workflow');
    await showsAsText(editor.webview().locator('main[data-view=review]'));

    await editor.goTo(lineOf(GRAPH, 'id: check'), 10);
    await keyboard.press('F2');
    await editor.page.locator('.rename-box input').fill(LINK);
    await keyboard.press('Enter');
    await showsAsText(toasts(editor));
  },
);

const GATED = `id: gated
name: "${HOSTILE}"
version: 1
description: Waits.
agents: [{ id: writer, name: Writer, role: developer, description: Writes }]
steps:
  - id: "${HOSTILE}"
    name: "${HOSTILE}"
    type: gate
    condition: '{{release == "ready"}}'
    on_false: { escalate_to: human, escalate_message: "${HOSTILE}" }
`;

scenario(
  'hostile text stays text in a blocked run: its notification, its panel and the Runs view',
  {
    files: { 'gated.yml': GATED, 'gated.input.yml': 'release: late\n', 'flowvet.yaml': 'engine: flowvet\n' },
    open: 'gated.yml',
  },
  async (editor) => {
    await editor.command('Flowvet: Run Workflow');
    await showsAsText(toasts(editor));
    await showsAsText(editor.webview().locator('main[data-view=run]'));
    await editor.command('Focus on Flowvet Runs View');
    const rows = editor.page.locator('.pane', { hasText: /Flowvet Runs/i }).locator('.monaco-list-row');
    await rows.first().locator('.monaco-tl-twistie').click();
    await showsAsText(rows);
    await tooltipShowsAsText(editor, rows.first().locator('.monaco-icon-label'));
  },
);

const ONE_NODE = `name: notes
entry_point: draft
nodes:
  - { id: draft, type: agent, role: writer, goal: Write. }
edges:
  - { source: draft, target: __end__ }
`;

scenario(
  'hostile text stays text in a file’s name and in a model’s reply',
  {
    files: { [`${LINK}.yaml`]: ONE_NODE, [`${LINK}.txt`]: 'No workflow.' },
    open: `${LINK}.txt`,
    extensions: [join(import.meta.dirname, '../fixtures/scripted-model')],
  },
  async (editor) => {
    await editor.command('Flowvet: Show Graph');
    await showsAsText(toasts(editor));

    const reply = ONE_NODE.replace('goal: Write.', `goal: "${HOSTILE}"`);
    const model = await openModelServer([fence(reply)], { stream: false });
    try {
      editor.write('model-url', model.url);
      await editor.open(`${LINK}.yaml`);
      await editor.command('Flowvet: Refine Workflow');
      await showsAsText(editor.page.locator('.quick-input-message'));
      await editor.answer('What should change?', 'Reword the goal');
      await showsAsText(editor.webview().getByRole('region', { name: 'Changes' }));
    } finally {
      model.close();
    }
  },
);
