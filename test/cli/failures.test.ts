import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SOUND } from '../formats/graph/faults';
import { FLOWVET, flowvet } from '../support/command';
import { folderWith } from '../support/folder';

describe('a failure that nobody foresaw', () => {
  const checkWith = (env: Record<string, string>) =>
    flowvet(['check', 'flow.yaml'], {
      cwd: folderWith({ 'flow.yaml': SOUND, 'fault.cjs': 'process.stdout.write = () => null.property;' }),
      env: { NODE_OPTIONS: '--require ./fault.cjs', ...env },
    });

  it('is one line, which says how to get the stack trace', async () => {
    expect(await checkWith({})).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^flowvet: .*an internal error; set FLOWVET_DEBUG=1.*\n$/),
    });
  });

  it('shows the stack trace on request', async () => {
    expect((await checkWith({ FLOWVET_DEBUG: '1' })).stderr).toMatch(/TypeError.*\n +at .*fault\.cjs/);
  });
});

it.runIf(existsSync('/dev/full'))('output to a full disk ends with the cause', () => {
  const cwd = folderWith({ 'flow.yaml': SOUND });
  const command = ['-c', 'exec "$@" > /dev/full', 'sh', process.execPath, FLOWVET, 'check'];
  expect(spawnSync('sh', command, { cwd, encoding: 'utf8' })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^flowvet: .*the disk is full.*\n$/),
  });
});
