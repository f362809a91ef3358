import { readFileSync } from 'node:fs';

/** Whether the process whose id is in this file has ended. */
export function hasEnded(pidFile: string): boolean {
  const pid = Number(readFileSync(pidFile, 'utf8'));
  try {
    process.kill(pid, 0);
    // With no init to reap it, an ended orphan stays as a zombie.
    return process.platform === 'linux' && readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
  } catch {
    return true;
  }
}
