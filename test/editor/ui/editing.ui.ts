import assert from 'node:assert/strict';
import { PYTHON, VICTOR } from '../../features/workflows';
import { scenario } from '../harness/scenario';

const files = { 'workflows/fix.yaml': VICTOR, 'escape_hatches.py': PYTHON };

scenario(
  'completion, hover, hints and rename help to write a workflow',
  { files, open: 'workflows/fix.yaml' },
  async (editor) => {
    const { keyboard } = editor.page;
    const suggestion = (label: string) =>
      editor.page.locator('.suggest-widget .monaco-list-row', { hasText: label }).first();
    await editor.page.locator('.view-line', { hasText: /→\sbuild/ }).waitFor();

    await editor.goTo(23, 20);
    await editor.command('Show or Focus Hover');
    await editor.page.locator('.monaco-hover', { hasText: 'Leads to' }).waitFor();
    await editor.screenshot('hover');

    await keyboard.press('Escape');
    await keyboard.press('F2');
    await editor.page.locator('.rename-box input').fill('make');
    await keyboard.press('Enter');
    await editor.page.locator('.view-line', { hasText: /id:\smake/ }).waitFor();

    await keyboard.press('Control+End');
    await editor.type('      -');
    await keyboard.type(' ');
    await suggestion('a new compute item').waitFor();
    await editor.screenshot('completion');
    await suggestion('a new compute item').click();
    await keyboard.press('Tab');
    await keyboard.press('Delete');
    await keyboard.press('Control+Space');
    await suggestion('run_tests').click();
    await editor.save();
    const text = editor.read('workflows/fix.yaml');
    assert.match(text, /"true": make\n/);
    assert.match(text, /\n {6}- id: compute\n {8}type: compute\n {8}handler: run_tests/);
  },
);
