import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';

/** The `flowvet` command that ships in the extension. */
export class Cli {
  constructor(readonly path: string) {}

  /** Runs it under VS Code's own Node, so the user needs none. `options.env` is laid over this process's. */
  spawn(args: readonly string[], options: SpawnOptions = {}): ChildProcess {
    const env = { ...process.env, ...options.env, ELECTRON_RUN_AS_NODE: '1' };
    return spawn(process.execPath, [this.path, ...args], { windowsHide: true, ...options, env });
  }
}
