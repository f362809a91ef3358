import { once } from 'node:events';
import { commands, ProgressLocation, window, workspace } from 'vscode';
import { CodeAction, CodeActionRequest, type LanguageClient, Range } from 'vscode-languageclient/node';
import { checkWorkspaceRequest, FIX_ALL_KIND } from '../../../server/src/lsp/protocol/checking';
import { counted } from '../../../server/src/lsp/protocol/wording';
import type { OpenWorkflow } from '../shell/active-workflow';

export async function checkWorkspace(client: LanguageClient): Promise<void> {
  if (!workspace.workspaceFolders?.length) throw new Error('Open a folder first: there is no workspace to check.');
  const { files, invalid } = await window.withProgress(
    { location: ProgressLocation.Window, title: 'Checking workflows' },
    () => client.sendRequest(checkWorkspaceRequest),
  );
  if (files === 0) {
    void window.showInformationMessage('Found no workflow in this workspace.');
    return;
  }
  const outcome = invalid === 0 ? 'no errors' : `${invalid} with errors`;
  void window.showInformationMessage(`Checked ${counted(files, 'workflow')}: ${outcome}.`);
  if (invalid > 0) await commands.executeCommand('workbench.panel.markers.view.focus');
}

export async function fixAll(client: LanguageClient, { document }: OpenWorkflow): Promise<void> {
  const { version } = document;
  // Not through VS Code, which answers with no actions when any provider is registered meanwhile, as at start-up.
  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: Range.create(0, 0, 0, 0),
    context: { diagnostics: [], only: [FIX_ALL_KIND] },
  });
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(actions?.find((each) => CodeAction.is(each))?.edit);
  if (document.version !== version) throw new Error('The file changed while its fixes were worked out. Try again.');
  if (!edit) {
    void window.showInformationMessage('Nothing here has a safe fix. The lightbulb offers the other fixes.');
    return;
  }
  if (!(await workspace.applyEdit(edit))) throw new Error('The editor refused the edit. Is the file read-only?');
}

export async function restartServer(client: LanguageClient): Promise<void> {
  // After too many crashes the client has stopped, and only `start` brings it back.
  if (!client.isRunning()) return client.start();
  const server = client.serverProcess;
  try {
    await client.restart();
  } catch (error) {
    // It was too busy to stop. The client would take its later end for a crash of the new one, so it ends first.
    if (!server?.kill('SIGKILL')) throw error;
    await once(server, 'close');
    await client.start();
  }
}
