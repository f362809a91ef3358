import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { runShell } from '../../server/src/host/shell';
import { folderWith } from '../support/folder';

const limits = { timeoutMs: 60_000, maxOutputBytes: 1000 };

describe('runShell', () => {
  it('feeds the input and returns both streams with the exit code', async () => {
    const result = await runShell('cat; echo oops >&2; exit 4', { ...limits, cwd: folderWith(), input: 'héllo' });
    expect(result).toMatchObject({
      ending: 'exited',
      exitCode: 4,
      stdout: 'héllo',
      stderr: 'oops\n',
      truncated: false,
    });
  });

  it('keeps the start and the end of a long output', async () => {
    const { stdout, truncated } = await runShell('seq 1 200000', { ...limits, cwd: folderWith() });
    expect(truncated).toBe(true);
    expect(stdout).toMatch(/^1\n2\n[^]*bytes left out[^]*\n200000\n$/);
    expect(stdout.length).toBeLessThan(1100);
  });

  it('ends grandchildren when it is aborted', async () => {
    const cwd = folderWith();
    const controller = new AbortController();
    const running = runShell('sleep 60 & echo $! > pid; wait', { ...limits, cwd, signal: controller.signal });
    await vi.waitFor(() => expect(readFileSync(join(cwd, 'pid'), 'utf8')).toMatch(/\n/), 20_000);
    controller.abort();
    expect((await running).ending).toBe('aborted');
    const state = await runShell('ps -o stat= -p $(cat pid)', { ...limits, cwd });
    expect(state.stdout).toMatch(/^(Z.*\s*)?$/);
  });

  it('reports a timeout', async () => {
    expect((await runShell('sleep 60', { ...limits, cwd: folderWith(), timeoutMs: 50 })).ending).toBe('timed-out');
  });
});
