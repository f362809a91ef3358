import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openModelServer } from '../../support/model-server';
import { eventually } from '../harness/eventually';
import { scenario } from '../harness/scenario';
import { lineOf } from '../workflows';

const SHIP = `name: ship
description: Build a <b>release</b> and ship it.
entry_point: build
nodes:
  - id: build
    type: agent
    role: executor
    goal: Build the release.
    tools: [read, shell]
  - id: deploy
    type: agent
    role: executor
    goal: Ship the release.
    tools: [grep]
edges:
  - { source: build, target: deploy }
  - { source: deploy, target: __end__ }
`;

const GIT_USER = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'user.name', GIT_CONFIG_VALUE_0: 'release-manager' };
const NO_GIT_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

scenario(
  'an approval goes stale when a tool is added, and the review names the change',
  {
    files: { 'ship.yaml': SHIP },
    open: 'ship.yaml',
    env: { ...NO_GIT_SETTINGS, ...GIT_USER },
    extensions: [join(import.meta.dirname, '../fixtures/scripted-model')],
  },
  async (editor) => {
    await editor.command('View: Close Primary Side Bar');
    await editor.statusBar('Approval needed').waitFor();
    await editor.follow(editor.codeLens('Approval needed'), editor.tab('Review of ship.yaml'));
    const panel = editor.webview();
    const button = (name: string | RegExp) => panel.getByRole('button', { name, exact: true });
    const section = (name: string) => panel.getByRole('region', { name });
    await panel.getByText('Build a <b>release</b> and ship it.').waitFor();
    await editor.screenshot('review-needed');

    await section('Why it needs approval').getByRole('link', { name: 'line 9' }).click();
    await editor.statusBar('Ln 9,').waitFor();
    assert.ok(await button('Reject').isDisabled());
    await button('Approve').click();
    await section('History').getByText('release-manager').waitFor();
    await editor.codeLens('Approved').waitFor();

    await editor.goTo(lineOf(SHIP, '[grep]'), '    tools: [grep'.length + 1);
    await editor.statusBar('Approved').waitFor();
    await editor.type(', shell');
    await editor.codeLens('Approval stale').waitFor();
    await editor.statusBar('Approval stale').waitFor();
    await section('Changes since the last approval').getByText('deploy gained shell in tools').waitFor();
    await panel.getByRole('option', { name: /^deploy.*changed/ }).waitFor();
    assert.equal(await button('Approve').count(), 0);
    await editor.screenshot('review-stale');

    await button('Review This Version').click();
    await panel.getByLabel('Reason', { exact: true }).fill('Deploy needs no shell.');
    await button('Reject').click();
    await editor.codeLens('Rejected').waitFor();
    assert.match(editor.read('ship.yaml'), /\[grep, shell\]/);
    assert.equal(readdirSync(join(editor.folder, '.flowvet/approvals/ship.yaml')).length, 2);
    await section('History').scrollIntoViewIfNeeded();
    await editor.screenshot('review-rejected');

    const model = await openModelServer([{ hang: true }], { stream: false });
    try {
      editor.write('model-url', model.url);
      await button(/^Refine/).click();
      await eventually(() => assert.match(model.calls[0]?.prompt ?? '', /Deploy needs no shell\./));
    } finally {
      model.close();
    }
  },
);

scenario(
  'an approval asks for a name when git has no user',
  { files: { 'ship.yaml': SHIP }, open: 'ship.yaml', env: NO_GIT_SETTINGS, theme: 'light' },
  async (editor) => {
    await editor.follow(editor.statusBar('Approval needed'), editor.tab('Review of ship.yaml'));
    await editor.webview().getByRole('button', { name: 'Approve', exact: true }).click();
    await editor.answer('Your name', 'security-lead');
    await editor.webview().getByText('Approved by security-lead').waitFor();
    await editor.screenshot('review-light');
  },
);
