import { CancellationError, window } from 'vscode';
import { messageOf } from '../../../server/src/lsp/protocol/wording';

/**
 * A notification and an input box's prompt turn `[text](command:...)` into a link, so a file's name, and text from a
 * file or a server, go through this.
 */
export function plainMessage(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

export function showError(error: unknown): void {
  if (error instanceof CancellationError) return;
  void window.showErrorMessage(plainMessage(messageOf(error)));
}

/** Wraps a handler so that what it throws is shown, with no stack trace. */
export function showingErrors<Args extends unknown[]>(
  handler: (...args: Args) => unknown,
): (...args: Args) => Promise<unknown> {
  return async (...args) => {
    try {
      return await handler(...args);
    } catch (error) {
      showError(error);
      return undefined;
    }
  };
}
