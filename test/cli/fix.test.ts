import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SOUND } from '../formats/graph/faults';
import { FLOWVET, flowvet } from '../support/command';
import { folderWith } from '../support/folder';

const SLIPPED = SOUND.replace('target: check', 'target: chekc').replace('tool_budget: 20', 'tool_budget: "20"');
const read = (folder: string, name = 'a.yaml') => readFileSync(join(folder, name));

describe('fix', () => {
  it.each(
    Object.entries({
      plain: (text: string) => Buffer.from(text),
      'BOM and CRLF': (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
      'UTF-16LE': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
      'UTF-16BE without a final newline': (text: string) => Buffer.from(`\uFEFF${text.trimEnd()}`, 'utf16le').swap16(),
    }),
  )('keeps every other byte of a file in %s', async (_, encoded) => {
    const cwd = folderWith({ 'mes flux/été.YAML': encoded(SLIPPED) });
    expect(await flowvet(['fix'], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Applied 2 fixes in 1 file.'),
    });
    expect(read(cwd, 'mes flux/été.YAML')).toEqual(encoded(SOUND));
  });

  it('leaves a guess to --unsafe, and says what is left', async () => {
    const text = SOUND.replace('role: analyst', 'role: developer');
    const cwd = folderWith({ 'a.yaml': text });
    expect(await flowvet(['fix'], { cwd })).toMatchObject({ code: 1, stdout: expect.stringContaining('unknown-role') });
    expect(read(cwd).toString()).toBe(text);
    expect((await flowvet(['fix', '--unsafe'], { cwd })).code).toBe(0);
    expect(read(cwd).toString()).toContain('role: executor');
  });

  it('prints a patch that git applies, and writes nothing', async () => {
    const crlf = (text: string) => text.replaceAll('\n', '\r\n');
    const cwd = folderWith({ 'a.yaml': crlf(SLIPPED) });
    const { stdout } = await flowvet(['fix', '--diff', './a.yaml'], { cwd });
    expect(read(cwd).toString()).toBe(crlf(SLIPPED));
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd, input: stdout });
    expect(read(cwd).toString()).toBe(crlf(SOUND));
  });

  it('filters standard input', async () =>
    expect((await flowvet(['fix', '-'], { cwd: folderWith(), input: SLIPPED })).stdout).toBe(SOUND));

  it('keeps a link a link, and the file’s mode', async () => {
    const cwd = folderWith({ 'real/a.yaml': SLIPPED });
    chmodSync(join(cwd, 'real/a.yaml'), 0o640);
    symlinkSync('real/a.yaml', join(cwd, 'a.yaml'));
    await flowvet(['fix', 'a.yaml'], { cwd });
    expect([
      lstatSync(join(cwd, 'a.yaml')).isSymbolicLink(),
      statSync(join(cwd, 'a.yaml')).mode & 0o777,
      read(cwd).toString(),
    ]).toEqual([true, 0o640, SOUND]);
  });

  it('leaves alone a read-only file, and one that is not UTF-8', async () => {
    const latin = Buffer.from(SLIPPED.replace('Sort the', 'Trié the'), 'latin1');
    const cwd = folderWith({ 'a.yaml': SLIPPED, 'b.yaml': latin });
    chmodSync(join(cwd, 'a.yaml'), 0o444);
    expect(await flowvet(['fix'], { cwd })).toMatchObject({
      code: 2,
      stderr: 'flowvet: Cannot write a.yaml: the file is read-only.\n',
    });
    expect([read(cwd).toString(), read(cwd, 'b.yaml')]).toEqual([SLIPPED, latin]);
  });

  it('loses nothing when the disk takes only part of the file', () => {
    const text = `${SLIPPED}${'# padding\n'.repeat(1000)}`;
    const cwd = folderWith({ 'a.yaml': text });
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, FLOWVET, 'fix'],
      { cwd, encoding: 'utf8' },
    );
    expect([status, stderr]).toEqual([2, 'flowvet: Cannot write a.yaml: the file would be too large.\n']);
    expect([readdirSync(cwd), read(cwd).toString()]).toEqual([['a.yaml'], text]);
  });
});
