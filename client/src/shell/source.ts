import { commands, Range, Uri, ViewColumn, window } from 'vscode';
import type { SourcePlace } from '../../webview/protocol';
import { SCHEMES } from './language-client';

/** Shows a place in the editor that already holds its file, so that a panel beside it is not covered. */
export async function openSource({ uri, range }: SourcePlace, { preserveFocus = false } = {}): Promise<void> {
  const target = Uri.parse(uri, true);
  if (!SCHEMES.includes(target.scheme)) throw new Error(`Cannot open ${uri}: it is not a file.`);
  const editor = window.visibleTextEditors.find(({ document }) => document.uri.toString() === target.toString());
  const selection = range && new Range(range.start.line, range.start.character, range.end.line, range.end.character);
  // `showTextDocument` would keep the document open, with its diagnostics, for minutes after its tab is closed.
  await commands.executeCommand('vscode.open', target, {
    viewColumn: editor?.viewColumn ?? ViewColumn.One,
    selection,
    preserveFocus,
  });
}
