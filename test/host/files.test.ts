import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readText, replaceIfUnchanged } from '../../server/src/host/files';
import { folderWith } from '../support/folder';

it('does not write over a file that has changed since it was read, nor bring back one that has vanished', async () => {
  const folder = folderWith({ 'a.yaml': 'old' });
  const path = join(folder, 'a.yaml');
  const read = readText(path);

  writeFileSync(path, 'theirs');
  await expect(replaceIfUnchanged(path, read, 'ours')).rejects.toThrow('changed in the meantime');
  expect(readFileSync(path, 'utf8')).toBe('theirs');

  rmSync(path);
  await expect(replaceIfUnchanged(path, read, 'ours')).rejects.toThrow('no such file');
  expect(readdirSync(folder)).toEqual([]);
});
