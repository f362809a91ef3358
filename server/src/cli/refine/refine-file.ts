import { replaceIfUnchanged } from '../../host/files';
import { openWorkflow } from '../../project/open-workflow';
import { repair } from '../../refine/run';
import type { ExitCode } from '../exit-code';
import type { RefineFlags } from './command';
import { conclude, optionsOf, projectOf } from './conclude';

export async function refineFile(path: string, flags: RefineFlags): Promise<ExitCode> {
  const { content, analysis } = await openWorkflow(path, { project: projectOf(flags), format: flags.as });
  const run = await repair(analysis, await optionsOf(flags, flags.request));
  const write = (text: string): Promise<void> => replaceIfUnchanged(path, content, text);
  return conclude({ path, content, run }, flags, flags.write ? write : undefined);
}
