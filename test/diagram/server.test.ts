import { expect, it } from 'vitest';
import { MISSPELT } from '../editor/workflows';
import { serveHere } from '../support/language-server';

const uri = 'untitled:flow';

it('gives the graph of an open document, with its places as ranges', async () => {
  const server = await serveHere();
  await server.open(uri, MISSPELT);
  const result = await server.request('flowvet/diagram', { uri, cursor: server.positionOf(uri, 'role: reviewer') });
  const textAt = ({ range }: any) => server.document(uri).getText(range);

  expect(result).toMatchObject({ workflows: ['notes'], workflow: 0, selected: 'review' });
  expect(result.sources.map(textAt)).toEqual(['draft', 'review']);
  expect(result.findings).toMatchObject([{ rule: 'unknown-target', path: ['draft'] }]);
  expect(result.findings.map(textAt)).toEqual(['reveiw']);
});

it('gives none for a document that is no workflow, or is not open', async () => {
  const server = await serveHere();
  await server.notify('textDocument/didOpen', { textDocument: { uri, languageId: 'yaml', version: 1, text: 'a: 1' } });
  expect(await server.request('flowvet/diagram', { uri })).toBeNull();
  expect(await server.request('flowvet/diagram', { uri: 'untitled:other' })).toBeNull();
});
