import { recordFolderOf } from '../../approval/folder';
import { readHistory } from '../../approval/history';
import { reviewOf } from '../../approval/review';
import { compareWithCommit } from '../../approval/since-commit';
import { isSatisfied, statusOf } from '../../approval/status';
import { openWorkflow, requireKnownFormat } from '../../project/open-workflow';
import { Project } from '../../project/project';
import { humanReview } from '../../report/review/human';
import { markdownReview } from '../../report/review/markdown';
import { shellWord } from '../../report/run';
import { inertLine } from '../../report/terminal-text';
import { usesColour } from '../colour';
import { ExitCode } from '../exit-code';
import { askForDecision } from './dialogue';
import { deciderOf, type DecisionOptions, record } from './record';

export interface ReviewOptions extends Pick<DecisionOptions, 'by' | 'as' | 'config'> {
  readonly base?: string;
  readonly format?: 'human' | 'markdown';
  readonly request?: string;
}

export async function review(path: string, options: ReviewOptions): Promise<ExitCode> {
  const { base, format, request } = options;
  if (request !== undefined) {
    await record(path, 'requested', { ...options, reason: request });
    return ExitCode.success;
  }
  requireKnownFormat(options.as);
  const project = new Project({ configurationPath: options.config });
  const workflow = await openWorkflow(path, { project, format: options.as });
  const shown = {
    ...reviewOf(workflow.analysis, readHistory(recordFolderOf(path, project))),
    ...(base !== undefined && { comparison: compareWithCommit(workflow, base) }),
  };
  const { stdin: input, stdout: output, stderr } = process;
  output.write(format === 'markdown' ? markdownReview(path, shown) : humanReview(path, shown, usesColour()));
  if (base !== undefined || format !== undefined) return ExitCode.success;

  const { fingerprint } = shown;
  if (input.isTTY && output.isTTY) {
    const answer = await askForDecision(workflow.analysis.text, deciderOf(path, options), { input, output });
    if (answer) {
      await record(path, answer.decision, { ...options, ...answer, fingerprint });
      return ExitCode.success;
    }
    stderr.write('\nNothing was recorded.\n');
  } else {
    stderr.write(commandsToDecide(path, fingerprint, options));
  }
  return isSatisfied(statusOf(shown)) ? ExitCode.success : ExitCode.waiting;
}

function commandsToDecide(path: string, fingerprint: string, options: ReviewOptions): string {
  const flags = (['as', 'config', 'by'] as const).flatMap((name) => {
    const value = options[name];
    return value === undefined ? [] : [`--${name}`, value];
  });
  const words = inertLine([path, ...flags, '--fingerprint', fingerprint].map(shellWord).join(' '));
  return [
    '\nThere is no terminal to ask on. To decide on this version, run one of:',
    `  flowvet approve ${words}`,
    `  flowvet reject ${words} --reason TEXT\n`,
  ].join('\n');
}
