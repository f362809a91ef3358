import { dirname, relative, resolve } from 'node:path';
import { decide } from '../../approval/decide';
import type { Decision } from '../../approval/types';
import { readText } from '../../host/files';
import { gitUser } from '../../host/git';
import { requireKnownFormat } from '../../project/open-workflow';
import { inertLine } from '../../report/terminal-text';
import { UserError } from '../../workflow/user-error';

export interface DecisionOptions {
  readonly by?: string | undefined;
  readonly reason?: string | undefined;
  readonly fingerprint?: string | undefined;
  readonly as?: string | undefined;
  readonly config?: string | undefined;
}

const OUTCOMES: Readonly<Record<Decision, string>> = {
  approved: 'Approved',
  rejected: 'Rejected',
  requested: 'Asked for a review of',
};

export const deciderOf = (path: string, { by }: DecisionOptions): string | undefined =>
  by ?? gitUser(dirname(resolve(path)));

export async function record(path: string, decision: Decision, options: DecisionOptions): Promise<void> {
  requireKnownFormat(options.as);
  const by = deciderOf(path, options);
  if (by === undefined) {
    // A mistyped path is the likelier cause, and has a better message.
    readText(path);
    throw new UserError('Git knows no user here. Say who decides with --by NAME, or set git’s user.name.');
  }
  const ruling = { decision, by, reason: options.reason, reviewed: options.fingerprint };
  const recorded = await decide(path, ruling, { format: options.as, configurationPath: options.config });
  for (const problem of recorded.problems) process.stderr.write(`flowvet: ${inertLine(problem)}\n`);
  const lines = [`${OUTCOMES[decision]} ${path} as ${by}.`, `Commit ${relative('', recorded.path)} with it.`];
  process.stdout.write(`${lines.map(inertLine).join('\n')}\n`);
}
