import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { markdownOf } from '../../server/src/lsp/language/markdown';
import { type Files, folderWith } from '../support/folder';
import { uriOf } from '../support/language-client';
import { serveHere } from '../support/language-server';
import { GRAPH, PYTHON, VERITAS, VICTOR } from './workflows';

/** A server with one file of a project open. `ask` puts the cursor at the end of some text of that file. */
async function editing(path: string, files: Files) {
  const folder = folderWith(files);
  const client = await serveHere([folder]);
  const uri = uriOf(join(folder, path));
  void client.open(uri, files[path] as string);
  const ask = (method: string, before?: string, more: object = {}) =>
    client.request(`textDocument/${method}`, {
      textDocument: { uri },
      position: before === undefined ? undefined : client.positionOf(uri, before, before.length),
      ...more,
    });
  return { folder, client, uri, ask };
}

const placeOf = ({ uri, range }: any) => `${basename(uri)}:${range.start.line + 1}`;

test('the server answers each request', async () => {
  const { client, ask } = await editing('flow.yaml', { 'flow.yaml': GRAPH, 'ship.yml': VERITAS });

  const { items } = await ask('completion', 'entry_point: pl');
  expect(items[1]).toMatchObject({
    label: 'build',
    textEdit: { newText: 'build', range: { start: { character: 13 }, end: { character: 17 } } },
  });
  expect(await ask('completion', 'Make ', { context: { triggerKind: 2, triggerCharacter: ' ' } })).toBeNull();
  expect((await ask('hover', '$ctx.pa')).contents.value).toContain('Produced by `build`.');
  expect((await ask('definition', '$ctx.pa')).map(placeOf)).toEqual(['flow.yaml:16']);
  expect((await ask('references', '$ctx.pa', { context: { includeDeclaration: false } })).map(placeOf)).toEqual([
    'flow.yaml:20',
  ]);
  expect((await ask('documentHighlight', '$ctx.pa')).map(({ kind }: any) => kind)).toEqual([3, 2]);
  expect(await ask('prepareRename', '"bu')).toMatchObject({
    placeholder: 'build',
    range: { start: { character: 16 } },
  });
  await expect(ask('rename', '"bu', { newName: 'test' })).rejects.toThrow('already the name of another node');
  expect((await ask('documentSymbol'))[0].children.map(({ name }: any) => name)).toEqual([
    'plan',
    'build',
    'test',
    'check',
  ]);
  expect(
    (await client.request('workspace/symbol', { query: 'BLD' })).map(({ location }: any) => placeOf(location)),
  ).toEqual(['flow.yaml:10', 'ship.yml:17']);
});

test('a handler leads into Python, and to the other workflows that use it', async () => {
  const files = { 'workflows/a.yaml': VICTOR, 'workflows/b.yaml': VICTOR, 'escape_hatches.py': PYTHON };
  const { ask } = await editing('workflows/a.yaml', files);
  expect((await ask('definition', 'run_te')).map(placeOf)).toEqual(['escape_hatches.py:5']);
  const references = await ask('references', 'run_te', { context: { includeDeclaration: true } });
  expect(references.map(placeOf)).toEqual(['escape_hatches.py:5', 'a.yaml:15', 'b.yaml:15']);
  const range = { start: { line: 0, character: 0 }, end: { line: 6, character: 0 } };
  expect(await ask('inlayHint', undefined, { range })).toMatchObject([{ label: '→ build', position: { line: 4 } }]);
});

const LIBRARY = (id: string) => `nodes:\n  - id: first\n    goal: Begin.\n  - id: ${id}\n    goal: Lint.\n`;
const IMPORTER = (id: string) => `workflows:
  main:
    nodes:
      - id: start
        goal: Start.
        next: [${id}]
      - $ref: "lib/common.yaml#${id}"
      - id: report
        goal: Report on {{${id}}}.
`;
const ALIASING = (id: string) =>
  `workflows:\n  main:\n    nodes:\n      - $ref: lib/common.yaml#${id}\n        id: lint\n`;
const importing = (id: string) => ({
  'lib/common.yaml': LIBRARY(id),
  'main.yaml': IMPORTER(id),
  'alias.yaml': ALIASING(id),
});

test('definition follows `$ref`', async () => {
  const { ask } = await editing('main.yaml', importing('lint'));
  for (const place of ['lib/com', 'next: [li', '{{li']) {
    expect((await ask('definition', place)).map(placeOf), place).toEqual(['common.yaml:4']);
  }
});

test.each([
  ['main.yaml', 'next: [li'],
  ['main.yaml', '#li'],
  ['lib/common.yaml', 'id: li'],
])('a rename from %s at `%s` reaches every file that `$ref` ties in', async (path, place) => {
  const { folder, ask } = await editing(path, importing('lint'));
  expect(await ask('prepareRename', place)).toMatchObject({ placeholder: 'lint' });
  const { changes } = await ask('rename', place, { newName: 'vet' });
  for (const [name, expected] of Object.entries(importing('vet'))) {
    const before = TextDocument.create('', '', 0, readFileSync(join(folder, name), 'utf8'));
    expect(TextDocument.applyEdits(before, changes[uriOf(join(folder, name))])).toBe(expected);
  }
  await expect(ask('rename', place, { newName: 'report' })).rejects.toThrow('already the name');
});

test.each([
  ['Node `a`.', 'Node `a`.'],
  ['Node `x`[run](command:a)`y`', 'Node `x`\\[run\\](command\\:a)`y`'],
  ['`a`` <img src=x> www.example.com', '`a` \\<img src\\=x\\> www\\.example\\.com'],
  ['`a\n\n# b`', '`a # b`'],
])('text from a file stays text in a hover: %j', (paragraph, markdown) => {
  expect(markdownOf([paragraph]).value).toBe(markdown);
});
