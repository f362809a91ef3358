import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Project } from '../project/project';

/** Where one workflow file's records are. */
export interface RecordFolder {
  /** The folder that holds `.flowvet/`. */
  readonly root: string;
  readonly path: string;
}

export function recordFolderOf(file: string, project: Project): RecordFolder {
  const root = project.storageRootOf(dirname(file));
  return { root, path: join(root, '.flowvet', 'approvals', relative(root, resolve(file))) };
}

export const hasRecords = ({ path }: RecordFolder): boolean => existsSync(path);
