import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ExitCode } from '../server/src/cli/exit-code';

const root = join(import.meta.dirname, '..');

function checkExamples(): void {
  const { status } = spawnSync(process.execPath, ['dist/flowvet.cjs', 'check', 'examples'], {
    cwd: root,
    stdio: 'inherit',
  });
  // Some examples are faulty on purpose, so findings are no failure here.
  if (status !== ExitCode.success && status !== ExitCode.failure) process.exit(status ?? ExitCode.trouble);
}

function openExamples(): boolean {
  // On Windows `code` is a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  const args = [`--extensionDevelopmentPath=${root}`, join(root, 'examples')];
  return spawnSync('code', shell ? args.map((arg) => `"${arg}"`) : args, { shell, stdio: 'ignore' }).status === 0;
}

checkExamples();
console.log(
  openExamples()
    ? '\nOpened examples/ in VS Code with Flowvet loaded. To keep it: code --install-extension flowvet.vsix'
    : '\nCould not start `code`. In VS Code, run "Extensions: Install from VSIX...", choose flowvet.vsix, and open examples/.',
);
