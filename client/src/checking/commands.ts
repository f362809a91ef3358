import { type CodeAction, commands, ProgressLocation, Range, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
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

export async function fixAll({ document }: OpenWorkflow): Promise<void> {
  const { uri, version } = document;
  const RESOLVE_FIRST = 1;
  const [action] = await commands.executeCommand<CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    new Range(0, 0, 0, 0),
    FIX_ALL_KIND,
    RESOLVE_FIRST,
  );
  if (document.version !== version) throw new Error('The file changed while its fixes were worked out. Try again.');
  if (!action?.edit?.size) {
    void window.showInformationMessage('Nothing here has a safe fix. The lightbulb offers the other fixes.');
    return;
  }
  if (!(await workspace.applyEdit(action.edit))) throw new Error('The editor refused the edit. Is the file read-only?');
}
