import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { join } from 'node:path';

export const FLOWVET = join(import.meta.dirname, '../../dist/flowvet.cjs');

export interface Options {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The developer's own keys, endpoints and colour settings must never reach a test. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  const own = /^(FLOWVET_|OPENAI_|ANTHROPIC_|VERITAS_|FORCE_COLOR$|NO_COLOR$)/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
}

/** Starts the built command, for a test that signals it or talks to it. */
export function startFlowvet(args: string[], { cwd, env }: Options = {}): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [FLOWVET, ...args], { cwd, env: { ...cleanEnvironment(), ...env } });
}

export function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return new Promise((resolve, reject) =>
    child.on('error', reject).on('close', (code) => resolve({ code, ...output })),
  );
}

/** Runs the built command to its end. */
export function flowvet(args: string[], options: Options = {}): Promise<Outcome> {
  const child = startFlowvet(args, options);
  // The command may exit without reading its input.
  child.stdin.on('error', () => {}).end(options.input);
  return outcomeOf(child);
}
