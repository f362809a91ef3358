import { realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { FileError } from '../host/file-error';
import { SyntaxDocument } from '../syntax/document';
import type { ImportedFile } from '../workflow/facts';
import { messageOf } from '../workflow/user-error';
import { isWithin } from './paths';

const OUTSIDE: ImportedFile = { fault: 'outside', reason: 'It is outside the folder of this file.' };

/** Reads a file that another refers to. Neither `..` nor a symbolic link leads out of the referring file's folder. */
export function importFile(from: string, relativePath: string, read: (path: string) => string): ImportedFile {
  const folder = dirname(from);
  const path = resolve(folder, relativePath);
  if (!isWithin(folder, path)) return OUTSIDE;
  let text: string;
  try {
    if (!isWithin(realpathSync(folder), realpathSync(path))) return OUTSIDE;
    if (!statSync(path).isFile()) return { fault: 'unreadable', reason: 'It is not a file.' };
    text = read(path);
  } catch (error) {
    const cause: unknown = error instanceof FileError ? error.cause : error;
    return { fault: 'unreadable', reason: messageOf(new FileError('read', relativePath, cause)) };
  }
  return importedText(path, text);
}

export function importedText(path: string, text: string): ImportedFile {
  const { root, problems } = new SyntaxDocument(text);
  const fatal = problems.find(({ kind }) => kind !== 'under-indented' && kind !== 'curly-quotes');
  return fatal ? { fault: 'invalid', reason: fatal.message } : { path, root };
}
