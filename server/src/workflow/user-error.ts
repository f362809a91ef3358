/** A failure that the user can cure. Its message names the cause, and is shown without a stack trace. */
export class UserError extends Error {
  override readonly name: string = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
