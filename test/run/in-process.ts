import { Command, CommanderError } from 'commander';
import { vi } from 'vitest';
import { defineRun } from '../../server/src/cli/run/command';
import { UserError } from '../../server/src/workflow/user-error';
import { cleanEnvironment, type Options, type Outcome } from '../support/command';

/** As `flowvet`, for `run` and `runs`, without the cost of a new process. Only one may be under way at a time. */
export async function inProcess(args: string[], { cwd = '.', env }: Options): Promise<Outcome> {
  const outcome = { code: 0, stdout: '', stderr: '' };
  const before = { cwd: process.cwd(), env: process.env };
  for (const stream of ['stdout', 'stderr'] as const) {
    vi.spyOn(process[stream], 'write').mockImplementation((text) => Boolean((outcome[stream] += String(text))));
  }
  process.chdir(cwd);
  process.env = { ...cleanEnvironment(), ...env };
  try {
    const program = new Command().exitOverride();
    defineRun(program);
    await program.parseAsync(args, { from: 'user' });
    return { ...outcome, code: Number(process.exitCode) };
  } catch (error) {
    if (!(error instanceof UserError || error instanceof CommanderError)) throw error;
    return { ...outcome, code: 2, stderr: outcome.stderr + error.message };
  } finally {
    vi.restoreAllMocks();
    process.chdir(before.cwd);
    process.env = before.env;
    process.exitCode = undefined;
  }
}
