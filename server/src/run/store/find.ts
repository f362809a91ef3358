import { type Dirent, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ancestors } from '../../host/files';
import { UserError } from '../../workflow/user-error';
import { RunFolder } from './folder';

/** Keeps a search from a home folder short. */
const MAX_FOLDERS = 5000;

export function runsFolderOf(storageRoot: string): string {
  return join(storageRoot, '.flowvet', 'runs');
}

/** Where runs may be kept for workflows in `folder` or below it. Its own place counts even before the first run. */
export function runsFoldersAround(folder: string): string[] {
  const roots = new Set(ancestors(folder));
  const queue = [resolve(folder)];
  for (const current of queue) {
    for (const { name } of subfolders(current)) {
      if (name === '.flowvet') roots.add(current);
      else if (name !== '.git' && name !== 'node_modules' && queue.length < MAX_FOLDERS)
        queue.push(join(current, name));
    }
  }
  return [...roots].map(runsFolderOf);
}

export function runsIn(runsFolder: string): RunFolder[] {
  return subfolders(runsFolder)
    .map(({ name }) => new RunFolder(join(runsFolder, name)))
    .filter((folder) => folder.has('run'));
}

/** `run` is a run's id, or its folder. */
export function findRun(run: string, cwd: string): RunFolder {
  const found = locateRun(run, cwd);
  if (found) return found;
  throw new UserError(
    `No run "${run}" is kept in, above or below ${cwd}. Give an id from "flowvet runs list", or a run's folder.`,
  );
}

export function locateRun(run: string, cwd: string): RunFolder | undefined {
  const within = (folders: string[]): RunFolder | undefined =>
    folders.map((folder) => new RunFolder(resolve(folder, run))).find((folder) => folder.has('run'));
  return within([cwd, ...ancestors(cwd).map(runsFolderOf)]) ?? within(runsFoldersAround(cwd));
}

function subfolders(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  } catch {
    // A folder that is absent or closed to us holds no runs of ours.
    return [];
  }
}
