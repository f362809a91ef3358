import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { FileError } from '../../host/file-error';
import { blankWorkflow } from '../../refine/blank';
import { create } from '../../refine/run';
import { UserError } from '../../workflow/user-error';
import type { ExitCode } from '../exit-code';
import type { NewFlags } from './command';
import { conclude, optionsOf, projectOf } from './conclude';

export async function newFile(request: string, flags: NewFlags): Promise<ExitCode> {
  const path = flags.output;
  if (existsSync(path)) throw new UserError(`${path} already exists. Choose another name, or use \`flowvet refine\`.`);
  const blank = await blankWorkflow(path, projectOf(flags), flags.as);
  const run = await create(blank, await optionsOf(flags, request));
  const content = { text: '', encoding: 'utf-8', lossy: false } as const;
  return conclude({ path, content, run }, flags, (text) => createFile(path, text));
}

/** It fails on a file that appeared while the model was answering. */
async function createFile(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: 'wx' });
  } catch (error) {
    throw new FileError('write', path, error);
  }
}
