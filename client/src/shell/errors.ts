import { CancellationError, window } from 'vscode';

/** A notification turns `[text](command:...)` into a link, so text from a file or a server goes through this. */
export function plainMessage(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

export function showError(error: unknown): void {
  if (error instanceof CancellationError) return;
  void window.showErrorMessage(plainMessage(error instanceof Error ? error.message : String(error)));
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
