import { spawnSync } from 'node:child_process';
import { relative, sep } from 'node:path';
import { UserError } from '../workflow/user-error';
import { quote } from '../workflow/wording';
import { decode } from './encoding';
import { errorCode } from './file-error';

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

interface Answer {
  /** Nothing, when git failed. */
  readonly output?: Buffer;
  readonly complaint: string;
}

/** "Name <address>", or whichever of the two git knows for a folder. */
export function gitUser(folder: string): string | undefined {
  const setting = (key: string): string => git(folder, ['config', '--get', key]).output?.toString().trim() ?? '';
  const [name, address] = [setting('user.name'), setting('user.email')];
  return name && address ? `${name} <${address}>` : name || address || undefined;
}

/** The files of one commit. */
export class Commit {
  private constructor(
    private readonly id: string,
    private readonly folder: string,
  ) {}

  /** `folder` is any folder of the repository. */
  static named(ref: string, folder: string): Commit {
    const { output, complaint } = git(folder, [
      'rev-parse',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${ref}^{commit}`,
    ]);
    if (output) return new Commit(output.toString().trim(), folder);
    const why = complaint || 'git knows no such commit. In a shallow clone, fetch it first';
    throw new UserError(`Cannot compare with ${quote(ref)}: ${why}.`);
  }

  /** The text at a path of the working tree, or nothing if the commit has no such file. */
  read(path: string): string | undefined {
    const name = `./${relative(this.folder, path).replaceAll(sep, '/')}`;
    const entry = this.ask(['--literal-pathspecs', 'ls-tree', this.id, '--', name]).toString();
    const blob = /^\d+ blob (\w+)/.exec(entry)?.[1];
    return blob === undefined ? undefined : decode(this.ask(['cat-file', 'blob', blob])).text;
  }

  private ask(args: readonly string[]): Buffer {
    const { output, complaint } = git(this.folder, args);
    if (!output) throw new UserError(`Cannot read commit ${this.id}: ${complaint}.`);
    return output;
  }
}

function git(folder: string, args: readonly string[]): Answer {
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, ...args], {
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  if (error) return { complaint: errorCode(error) === 'ENOENT' ? 'git is not installed' : error.message };
  const [complaint = ''] = stderr.toString().split('\n');
  return { output: status === 0 ? stdout : undefined, complaint: complaint.replace(/^fatal: |\.$/g, '') };
}
