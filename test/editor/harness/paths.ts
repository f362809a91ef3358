import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from './eventually';

export const ROOT = join(import.meta.dirname, '../../..');
export const VSIX = join(ROOT, 'flowvet.vsix');
export const OUT = join(ROOT, 'test/editor/out');

/** The files in a folder of `test/editor` whose names end in `suffix`. */
export function testFiles(folder: string, suffix: string) {
  const path = join(ROOT, 'test/editor', folder);
  const names = existsSync(path) ? readdirSync(path) : [];
  return names.filter((name) => name.endsWith(suffix)).map((name) => join(path, name));
}

export function installedFlowvet(extensionsFolder: string) {
  const name = readdirSync(extensionsFolder).find((entry) => entry.startsWith('flowvet.flowvet-'));
  if (!name) throw new Error(`${VSIX} was not installed.`);
  return join(extensionsFolder, name);
}

export async function inTemporaryFolder<Result>(work: (folder: string) => Promise<Result>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'flowvet-editor-')));
  try {
    return await work(folder);
  } finally {
    // A process that is still ending may write one more file.
    await eventually(() => rmSync(folder, { recursive: true, force: true }));
  }
}
