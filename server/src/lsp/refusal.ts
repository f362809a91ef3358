import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { UserError } from '../workflow/user-error';

/** Lets the editor show a `UserError` in its own words. Any other error arrives wrapped in the name of the request. */
export async function plainly<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
