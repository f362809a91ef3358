import { commands, type ExtensionContext, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { ViewName } from '../../webview/protocol';
import { ActiveWorkflow } from './active-workflow';
import { BoundCommands } from './bound-commands';
import { Cli } from './cli';
import { showingErrors } from './errors';
import { createLanguageClient } from './language-client';
import { Panel, type PanelOptions } from './panel';

/** What the shell gives to each feature. */
export interface Services {
  readonly context: ExtensionContext;
  /** One object for the extension's whole life: its handlers outlive a restart of the server. */
  readonly client: LanguageClient;
  readonly cli: Cli;
  readonly activeWorkflow: ActiveWorkflow;
  /** Throws in an untrusted workspace. `activity` starts the message, as in "Running a workflow". */
  readonly requireTrust: (activity: string) => void;
  /** What the handler throws is shown as a plain message. */
  readonly registerCommand: (id: string, handler: (...args: never[]) => unknown) => void;
  readonly openPanel: <Name extends ViewName>(view: Name, options: PanelOptions<Name>) => Panel<Name>;
}

export function createServices(context: ExtensionContext): Services {
  const cli = new Cli(context.asAbsolutePath('dist/flowvet.cjs'));
  const boundCommands = new BoundCommands();
  const client = createLanguageClient(cli.path, boundCommands);
  const activeWorkflow = new ActiveWorkflow(client);
  context.subscriptions.push(boundCommands, activeWorkflow);
  return {
    context,
    client,
    cli,
    activeWorkflow,
    requireTrust,
    registerCommand: (id, handler) => {
      context.subscriptions.push(commands.registerCommand(id, showingErrors(handler)));
    },
    openPanel: (view, options) => new Panel(context.extensionUri, view, options),
  };
}

function requireTrust(activity: string): void {
  if (workspace.isTrusted) return;
  throw new Error(`${activity} needs a trusted workspace. Run "Workspaces: Manage Workspace Trust" to trust this one.`);
}
