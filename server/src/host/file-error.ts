import { messageOf, UserError } from '../workflow/user-error';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be too large',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is not a folder',
  ELOOP: 'its symbolic links form a loop',
  EEXIST: 'it already exists',
  ENAMETOOLONG: 'the name is too long',
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** A failed file operation, in plain words. */
export class FileError extends UserError {
  readonly code: string | undefined;

  constructor(action: 'read' | 'write' | 'lock', path: string, cause: unknown) {
    const code = errorCode(cause);
    super(`Cannot ${action} ${path}: ${CAUSES[code ?? ''] ?? messageOf(cause)}.`, { cause });
    this.code = code;
  }
}
