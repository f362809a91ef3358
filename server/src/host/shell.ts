import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import treeKill from 'tree-kill';
import { LONGEST_TIMER_MS } from './timers';
import { startWatchdog, type Watchdog } from './watchdog';

export interface ShellOptions {
  readonly cwd: string;
  /** Laid over this process's environment; `undefined` removes a variable. */
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly timeoutMs: number;
  /** The most that is kept of each stream. Past it, the middle is dropped. */
  readonly maxOutputBytes: number;
  readonly signal?: AbortSignal;
}

export interface ShellResult {
  readonly ending: 'exited' | 'timed-out' | 'aborted';
  /** `null` when a signal ended the command. */
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly truncated: boolean;
  readonly durationMs: number;
}

/** How long to wait for output from a process that left the tree and still holds the pipes. */
const DRAIN_MS = 1000;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Runs a command through the shell. However it ends, nothing that it started is left running. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellResult> {
  const watchdog = HAS_PROCESS_GROUPS ? startWatchdog() : undefined;
  try {
    return await runWatched(command, options, watchdog);
  } finally {
    watchdog?.dismiss();
  }
}

function runWatched(command: string, options: ShellOptions, watchdog: Watchdog | undefined): Promise<ShellResult> {
  const started = performance.now();
  const env = { ...process.env, ...options.env };
  const child = spawn(command, { shell: true, cwd: options.cwd, env, detached: HAS_PROCESS_GROUPS, windowsHide: true });
  if (child.pid !== undefined) watchdog?.watch(child.pid);
  const stdout = new CappedOutput(child.stdout, options.maxOutputBytes);
  const stderr = new CappedOutput(child.stderr, options.maxOutputBytes);
  // A command need not read its input.
  child.stdin.on('error', () => undefined).end(options.input);

  let ending: ShellResult['ending'] = 'exited';
  const stop = (why: ShellResult['ending']): void => {
    if (ending !== 'exited' || child.pid === undefined) return;
    ending = why;
    const { pid } = child;
    // The tree reaches children that started a group of their own; the group reaches orphans.
    treeKill(pid, 'SIGKILL', () => killGroup(pid));
  };
  const abort = (): void => stop('aborted');
  let timer = setTimeout(() => stop('timed-out'), Math.min(options.timeoutMs, LONGEST_TIMER_MS));
  options.signal?.addEventListener('abort', abort);
  if (options.signal?.aborted) abort();

  return new Promise<ShellResult>((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', () => {
      options.signal?.removeEventListener('abort', abort);
      if (child.pid !== undefined) killGroup(child.pid);
      clearTimeout(timer);
      timer = setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), DRAIN_MS);
    });
    child.on('close', (exitCode) => {
      const truncated = stdout.truncated || stderr.truncated;
      const durationMs = performance.now() - started;
      resolve({ ending, exitCode, stdout: stdout.text(), stderr: stderr.text(), truncated, durationMs });
    });
  }).finally(() => clearTimeout(timer));
}

function killGroup(leader: number): void {
  try {
    if (HAS_PROCESS_GROUPS) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}

/** Keeps a stream's start and end, where tools put their first error and their summary. */
class CappedOutput {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private tailBytes = 0;
  private totalBytes = 0;
  private readonly half: number;

  constructor(stream: Readable, maxBytes: number) {
    this.half = Math.ceil(maxBytes / 2);
    stream.on('data', (chunk: Buffer) => this.add(chunk));
  }

  get truncated(): boolean {
    return this.totalBytes > 2 * this.half;
  }

  text(): string {
    const gap = this.truncated ? `\n[${this.totalBytes - 2 * this.half} bytes left out]\n` : '';
    return Buffer.concat([...this.head, Buffer.from(gap), Buffer.concat(this.tail).subarray(-this.half)]).toString();
  }

  private add(chunk: Buffer): void {
    const room = Math.max(0, this.half - this.totalBytes);
    this.totalBytes += chunk.length;
    if (room > 0) this.head.push(chunk.subarray(0, room));
    if (chunk.length <= room) return;
    this.tail.push(chunk.subarray(room));
    this.tailBytes += chunk.length - room;
    for (let oldest = this.tail[0]; oldest && this.tailBytes - oldest.length >= this.half; oldest = this.tail[0]) {
      this.tailBytes -= oldest.length;
      this.tail.shift();
    }
  }
}
