import assert from 'node:assert/strict';
import { type CodeAction, commands, DiagnosticSeverity, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import { eventually } from '../harness/eventually';
import { MISSPELT, SOUND } from '../workflows';
import { diagnosticsOf, hasFindings, openFile, reset, rulesOf, writeFile } from './support';

const FAULT = ['unknown-target'];

async function openFaulty(name: string, root = 0) {
  const editor = await openFile(name, MISSPELT, root);
  await hasFindings(editor.document.uri, FAULT);
  return editor;
}

describe('diagnostics', () => {
  afterEach(reset);

  it('mark the exact characters, and follow edits', async () => {
    const editor = await openFaulty('edited.yaml');
    const [{ range, severity }] = diagnosticsOf(editor.document.uri);
    assert.equal(editor.document.getText(range), 'reveiw');
    assert.equal(severity, DiagnosticSeverity.Error);

    await editor.edit((edit) => edit.replace(range, 'review'));
    await hasFindings(editor.document.uri, []);
  });

  it('offer the best quick fix first and the suppression last', async () => {
    const { document } = await openFaulty('fixed.yaml');
    const [{ range }] = diagnosticsOf(document.uri);
    // VS Code answers with no actions when a provider is registered meanwhile.
    const actions = await eventually(async () => {
      const asked = [document.uri, range, 'quickfix', Infinity];
      const offered = await commands.executeCommand<CodeAction[]>('vscode.executeCodeActionProvider', ...asked);
      assert.notEqual(offered.length, 0);
      return offered;
    });
    assert.ok(actions[0].isPreferred);
    assert.match(actions.at(-1)!.title, /unknown-target/);

    await workspace.applyEdit(actions[0].edit!);
    assert.equal(document.getText(), SOUND);
  });

  it('appear in an untitled buffer', async () => {
    const document = await workspace.openTextDocument({ language: 'yaml', content: MISSPELT });
    await window.showTextDocument(document);
    await hasFindings(document.uri, FAULT);
  });

  it('appear in JSON', async () => {
    const nodes = [{ id: 'draft', type: 'agent', role: 'writer', goal: 'Write.' }];
    const text = JSON.stringify({
      name: 'notes',
      entry_point: 'draft',
      nodes,
      edges: [{ source: 'draft', target: 'END' }],
    });
    await hasFindings((await openFile('flow.json', text)).document.uri, FAULT);
  });

  it('leave other YAML, and the old side of a diff, alone', async () => {
    const provider = workspace.registerTextDocumentContentProvider('old', {
      provideTextDocumentContent: () => MISSPELT,
    });
    const old = Uri.parse('old:/flow.yaml');
    await window.showTextDocument(old, { preview: false });
    const compose = await openFile('compose.yaml', 'services:\n  web: { image: nginx\n');
    // The server answers in order, so by now it has passed over the two above.
    await openFaulty('later.yaml');
    assert.deepEqual([rulesOf(old), rulesOf(compose.document.uri)], [[], []]);
    provider.dispose();
  });

  it('clear when the file is closed', async () => {
    const { document } = await openFaulty('closed.yaml');
    await commands.executeCommand('workbench.action.closeActiveEditor');
    await hasFindings(document.uri, []);
  });

  it('move with a renamed file', async () => {
    const { uri } = (await openFaulty('before.yaml')).document;
    const renamed = Uri.joinPath(uri, '../after.yaml');
    const edit = new WorkspaceEdit();
    edit.renameFile(uri, renamed);
    await workspace.applyEdit(edit);
    await hasFindings(renamed, FAULT);
    await hasFindings(uri, []);
  });

  it('clear when the file is deleted', async () => {
    const { uri } = (await openFaulty('deleted.yaml')).document;
    const edit = new WorkspaceEdit();
    edit.deleteFile(uri);
    await workspace.applyEdit(edit);
    await hasFindings(uri, []);
  });

  it("follow each root's own configuration as it changes", async () => {
    const first = await openFaulty('rooted.yaml', 0);
    const second = await openFaulty('rooted.yaml', 1);
    await writeFile('flowvet.yaml', 'rules: { unknown-target: "off" }\n', 1);
    await hasFindings(second.document.uri, []);
    assert.deepEqual(rulesOf(first.document.uri), FAULT);
  });
});
