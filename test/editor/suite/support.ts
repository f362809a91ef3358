import assert from 'node:assert/strict';
import { commands, languages, Uri, window, workspace } from 'vscode';
import { eventually } from '../harness/eventually';

export async function writeFile(path: string, text: string, root = 0) {
  const uri = Uri.joinPath(workspace.workspaceFolders![root]!.uri, path);
  await workspace.fs.writeFile(uri, Buffer.from(text));
  return uri;
}

/** Writes until a watcher reports it: one that lags would take this and a deletion for no change at all. */
export async function writeWatchedFile(path: string, text: string, root = 0) {
  const watcher = workspace.createFileSystemWatcher(`**/${path}`);
  let isSeen = false;
  for (const event of [watcher.onDidCreate, watcher.onDidChange]) event(() => (isSeen = true));
  return eventually(async () => {
    const uri = await writeFile(path, text, root);
    assert.ok(isSeen);
    return uri;
  }).finally(() => watcher.dispose());
}

/** Opens it as a user does. A document that an extension opens would outlive its tab. */
export async function openFile(path: string, text: string, root = 0) {
  const uri = await writeFile(path, text, root);
  await commands.executeCommand('vscode.open', uri, { preview: false });
  return eventually(() => {
    assert.equal(window.activeTextEditor?.document.uri.toString(), uri.toString());
    return window.activeTextEditor!;
  });
}

export function diagnosticsOf(uri: Uri) {
  return languages.getDiagnostics(uri).filter(({ source }) => source?.toLowerCase() === 'flowvet');
}

export function rulesOf(uri: Uri) {
  return diagnosticsOf(uri).map(({ code }) => (typeof code === 'object' ? code.value : code));
}

/** Waits until a file has the findings of exactly these rules. */
export function hasFindings(uri: Uri, rules: string[]) {
  return eventually(() => assert.deepEqual(rulesOf(uri), rules));
}

/** Closes every editor, saved or not, and empties the workspace's roots. */
export async function reset() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
  for (const { uri } of workspace.workspaceFolders!) {
    for (const [name] of await workspace.fs.readDirectory(uri)) {
      await workspace.fs.delete(Uri.joinPath(uri, name), { recursive: true });
    }
  }
}
