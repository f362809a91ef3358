import type { GateSettings } from '../../project/gate-settings';
import { TOOLCHAINS } from '../toolchains';
import type { CheckName, Command, Commands } from '../toolchains/toolchain';
import type { GateShell } from './shell';

/** A check's commands, one for each toolchain that has it, or why it is skipped. */
export type Planned = readonly Command[] | { readonly skipped: string };

export const TURNED_OFF = { skipped: 'turned off in flowvet.yaml' };

export async function discover(
  shell: GateShell,
  settings: GateSettings,
  thorough: boolean,
): Promise<Record<CheckName, Planned>> {
  const { project } = shell;
  const ask = async (line: string): Promise<string | undefined> => {
    const answer = await shell.run({ line });
    return answer.exitCode === 0 ? answer.output : undefined;
  };
  const found: Commands[] = [];
  for (const toolchain of TOOLCHAINS) {
    const alone = !found.some((commands) => Object.values(commands).some(Boolean));
    found.push(await toolchain.discover({ project, thorough, alone, ask }));
  }
  const plan = (check: CheckName): Planned => {
    const named = settings[check];
    if (named === false) return TURNED_OFF;
    if (named !== undefined) return [{ line: named, cwd: project.commandFolder }];
    const commands = found.flatMap((each) => each[check] ?? []);
    return commands.length > 0 ? commands : { skipped: 'the project has no such check' };
  };
  return { build: plan('build'), types: plan('types'), lint: plan('lint'), test: plan('test') };
}
