import { spawn } from 'node:child_process';

/** Its input closes without a second line only when the process that writes to it has died. */
const SCRIPT = 'read -r group && { read -r dismissed || kill -s KILL -- "-$group"; }';

export interface Watchdog {
  /** Names the process group to end. */
  readonly watch: (leader: number) => void;
  readonly dismiss: () => void;
}

/**
 * Ends a process group when this process dies with no chance to, as under `kill -9`. A command left running would have
 * no timeout, and would work beside its own repeat once the run is resumed. Start it before the command, so that no
 * kill falls between the two.
 */
export function startWatchdog(): Watchdog {
  // In a group of its own, or a signal to ours would end it first.
  const child = spawn('/bin/sh', ['-c', SCRIPT], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  // Whatever keeps it from starting keeps the command from starting too, which is reported.
  child.on('error', () => undefined);
  child.stdin.on('error', () => undefined);
  child.unref();
  let isWatching = false;
  return {
    watch(leader) {
      isWatching = true;
      child.stdin.write(`${leader}\n`);
    },
    dismiss: () => child.stdin.end(isWatching ? '\n' : ''),
  };
}
