import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import treeKill from 'tree-kill';
import { cleanEnvironment } from '../../support/command';

/** code-server from a conda prefix, with a home folder of its own. */
export class CodeServer {
  readonly data: string;
  readonly extensions: string;

  constructor(
    private readonly prefix: string,
    private readonly home: string,
  ) {
    this.data = join(home, 'data');
    this.extensions = join(home, 'extensions');
  }

  install(vsix: string) {
    const [node, args, options] = this.command(['--install-extension', vsix]);
    const { status, stderr, error } = spawnSync(node, args, options);
    if (status !== 0) throw new Error(`Cannot install ${vsix}: ${error?.message ?? stderr}`);
  }

  /** Serves on loopback while `work` runs, and then ends every process that it started. */
  async serve<Result>(env: Record<string, string>, work: (url: string) => Promise<Result>) {
    const flags = ['--auth=none', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    const child = spawn(...this.command(['--bind-addr=127.0.0.1:0', ...flags], env));
    const exited = once(child, 'exit');
    try {
      const url = await new Promise<string>((resolve, reject) => {
        let log = '';
        const read = (chunk: Buffer) => {
          log += chunk;
          const address = /listening on (http:\S+)/.exec(log)?.[1];
          if (address) resolve(address);
        };
        for (const stream of [child.stdout, child.stderr]) stream.on('data', read);
        exited.then(() => reject(new Error(`code-server ended:\n${log}`)), reject);
      });
      return await work(url);
    } finally {
      if (child.pid && child.exitCode === null) await promisify<number, string>(treeKill)(child.pid, 'SIGKILL');
      await exited;
    }
  }

  /** The `code-server` wrapper takes any `node` on the PATH and splits arguments at spaces, so it is left out. */
  private command(args: string[], env: Record<string, string> = {}) {
    const entry = join(this.prefix, 'share/code-server/out/node/entry.js');
    const profile = ['--user-data-dir', this.data, '--extensions-dir', this.extensions];
    const options = { env: { ...cleanEnvironment(), HOME: this.home, EXTENSIONS_GALLERY: '{}', ...env } };
    return [join(this.prefix, 'bin/node'), [entry, ...profile, ...args], options] as const;
  }
}

/** The address of a window on a folder or a workspace file. The payload's values are paths. */
export function windowAddress(url: string, opened: string, payload: Record<string, string> = {}) {
  const remote = Object.entries(payload).map(([key, path]) => [key, `vscode-remote://${new URL(url).host}${path}`]);
  const kind = opened.endsWith('.code-workspace') ? 'workspace' : 'folder';
  return `${url}?${new URLSearchParams({ [kind]: opened, payload: JSON.stringify(remote) })}`;
}
