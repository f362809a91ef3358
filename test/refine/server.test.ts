import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder';
import { startServer } from '../support/language-server';
import { modelServer } from '../support/model-server';
import { edit, FAULTY, fence, MENDED, SOUND } from './support';

async function setUp(script) {
  const folder = folderWith({ 'flow.yaml': FAULTY });
  const [client, model] = await Promise.all([startServer([folder]), modelServer(script)]);
  const uri = pathToFileURL(join(folder, 'flow.yaml')).href;
  const [diagnostic] = await client.open(uri, FAULTY);
  const rounds: any[] = [];
  client.connection.onNotification('flowvet/refine/round', ({ round }) => void rounds.push(round));
  await client.request('flowvet/refine/useModel', {
    provider: 'openai',
    name: 'm',
    baseUrl: model.url,
    timeoutSeconds: 60,
  });
  const params = { session: 's', uri, task: 'refine', maxIterations: 5, maxTokens: 50_000 };
  return {
    client,
    uri,
    diagnostic,
    rounds,
    params,
    edits: () => client.request('flowvet/refine/edits', { session: 's', ticked: [0] }),
  };
}

test('the lightbulb refines its finding, and what was typed meanwhile stays', async () => {
  const { client, uri, diagnostic, rounds, params, edits } = await setUp([fence(SOUND)]);
  const actions = await client.request('textDocument/codeAction', {
    textDocument: { uri },
    range: diagnostic.range,
    context: { diagnostics: [] },
  });
  const [, options] = actions.find(({ command }) => command?.command === 'flowvet.refine').command.arguments;
  expect(await client.request('flowvet/refine', { ...params, ...options })).toMatchObject({
    choices: [{ isKept: true }],
  });
  expect(rounds.map(({ outcome }) => outcome?.text)).toEqual([undefined, 'improved']);

  await client.replace(uri, 'Ships a release.', 'Ships\n# it all.');
  expect(await client.apply(uri, (await edits()).edits)).toEqual([]);
  expect(client.document(uri).getText()).toBe(edit(MENDED, ['Ships a release.', 'Ships\n# it all.']));
});

test('a change is refused where the author has typed', async () => {
  const { client, uri, params, edits } = await setUp([fence(SOUND)]);
  await client.request('flowvet/refine', params);
  await client.replace(uri, 'not a planner\n', 'not a planner\n    goal: Mine\n');
  await expect(edits()).rejects.toThrow(/^You have since edited/);
});

test('a failure names the setting that cures it', async () => {
  const { client, params } = await setUp([{ status: 404 }]);
  expect(await client.request('flowvet/refine', params)).toMatchObject({
    failed: true,
    summary: expect.stringContaining('flowvet.model.name'),
  });
});
