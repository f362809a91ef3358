import { type Uri, workspace, WorkspaceEdit } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { editsRequest, previewRequest, type Selection } from '../../../server/src/lsp/protocol/refine';

/** One undoable edit. The server fits it to the text as it is now, or refuses. */
export async function applyToDocument(client: LanguageClient, uri: Uri, selection: Selection): Promise<void> {
  const document = await workspace.openTextDocument(uri);
  const { version, edits } = await client.sendRequest(editsRequest, selection);
  const edit = new WorkspaceEdit();
  for (const { range, newText } of edits) edit.replace(uri, client.protocol2CodeConverter.asRange(range), newText);
  if (document.version !== version || !(await workspace.applyEdit(edit))) {
    throw new Error('The file changed just now, so nothing was applied. Apply again.');
  }
}

export async function createDocument(client: LanguageClient, uri: Uri, selection: Selection): Promise<void> {
  const { text } = await client.sendRequest(previewRequest, selection);
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { overwrite: false, contents: new TextEncoder().encode(text) });
  if (!(await workspace.applyEdit(edit))) {
    throw new Error(`Cannot create ${workspace.asRelativePath(uri)}. A file that exists is never overwritten.`);
  }
}
