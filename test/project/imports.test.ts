import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importFile } from '../../server/src/project/imports';
import { folderWith } from '../support/folder';

it('reads a file that is referred to only inside the referring file’s folder', () => {
  const root = folderWith({ 'secret.yaml': 'a: 1', 'flows/lib/own.yaml': 'a: 1' });
  symlinkSync('../secret.yaml', join(root, 'flows/link.yaml'));
  symlinkSync('..', join(root, 'flows/up'));
  symlinkSync('loop.yaml', join(root, 'flows/loop.yaml'));
  const imported = (name: string) => importFile(join(root, 'flows/a.yaml'), name, (path) => readFileSync(path, 'utf8'));

  for (const name of ['../secret.yaml', join(root, 'secret.yaml'), 'link.yaml', 'up/secret.yaml']) {
    expect(imported(name), name).toMatchObject({ fault: 'outside' });
  }
  expect(imported('loop.yaml')).toMatchObject({ fault: 'unreadable', reason: expect.stringContaining('form a loop') });
  expect(imported('lib/../lib/own.yaml')).toMatchObject({ path: join(root, 'flows/lib/own.yaml') });
});
