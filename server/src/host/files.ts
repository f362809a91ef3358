import { readFileSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { UserError } from '../workflow/user-error';
import { decode, type DecodedText, encode, type Encoding } from './encoding';
import { FileError } from './file-error';

export function readText(path: string): DecodedText {
  try {
    return decode(readFileSync(path));
  } catch (error) {
    throw new FileError('read', path, error);
  }
}

/** As `readText`, for a file that need not exist. */
export function readTextIfPresent(path: string): DecodedText | undefined {
  try {
    return readText(path);
  } catch (error) {
    if (error instanceof FileError && (error.code === 'ENOENT' || error.code === 'ENOTDIR')) return undefined;
    throw error;
  }
}

/** Replaces or creates a file in one step: a reader, or a crash, sees the old content or the new. */
export async function writeAtomically(path: string, text: string, encoding: Encoding = 'utf-8'): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  try {
    // Renaming over a file would get round its permissions.
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined && (mode & 0o222) === 0) throw new UserError('the file is read-only');
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, encode(text, encoding));
  } catch (error) {
    throw new FileError('write', path, error);
  }
}

/** A folder, then each folder above it. */
export function ancestors(folder: string): string[] {
  const folders = [resolve(folder)];
  for (let current = resolve(folder); dirname(current) !== current; current = dirname(current)) {
    folders.push(dirname(current));
  }
  return folders;
}

/** Writes new text in the form that the file had, unless someone else has changed it since it was read. */
export async function replaceIfUnchanged(path: string, read: DecodedText, text: string): Promise<void> {
  if (readText(path).text !== read.text) throw new UserError(`${path} changed in the meantime, so it was left alone.`);
  await writeAtomically(path, text, read.encoding);
}
