import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import launch from '../../.vscode/launch.json';
import { tasks } from '../../.vscode/tasks.json';
import { scripts } from '../../package.json';
import { ROOT } from '../editor/harness/paths';
import { folderWith } from '../support/folder';

/** Bundles in a folder of its own, since the other tests are using `dist/`. */
async function bundleWith(env: object) {
  const folder = folderWith({});
  cpSync(join(ROOT, 'scripts'), join(folder, 'scripts'), { recursive: true });
  for (const name of ['client', 'server', 'node_modules', 'package.json']) {
    symlinkSync(join(ROOT, name), join(folder, name), 'junction');
  }
  const program = "await (await import('./scripts/bundle.ts')).bundle()";
  const args = ['--import=tsx', '--input-type=module', '--eval', program];
  await promisify(execFile)(process.execPath, args, { cwd: folder, env: { ...process.env, ...env } });
  return folder;
}

test('the task that F5 runs builds what the launch configurations look for', async () => {
  const [run, attach] = launch.configurations;
  const task = tasks.find(({ label }) => label === run!.preLaunchTask)!;
  expect(scripts).toHaveProperty(task.script);
  const folder = await bundleWith(task.options.env);
  const read = (path: string) => readFileSync(path.replace('${workspaceFolder}', folder), 'utf8');
  const sourcesOf = (bundles: string[]) => bundles.flatMap((bundle) => JSON.parse(read(`${bundle}.map`)).sources);

  expect(sourcesOf(run!.outFiles)).toContainEqual(expect.stringMatching(/client\/src\/extension\.ts$/));
  expect(sourcesOf(attach!.outFiles)).toContainEqual(expect.stringMatching(/server\/src\/lsp\/server\.ts$/));
  expect(read(run!.outFiles[0]!).match(/(?<=--inspect=)\d+/)?.[0]).toBe(String(attach!.port));
});
