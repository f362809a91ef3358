import type { FromPanel } from './protocol';

const vscode = acquireVsCodeApi();

export function sendToExtension(message: FromPanel): void {
  vscode.postMessage(message);
}
