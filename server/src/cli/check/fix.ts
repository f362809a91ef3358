import { fixAll } from '../../check/fix-all';
import { fails } from '../../check/verdict';
import { encode } from '../../host/encoding';
import { replaceIfUnchanged } from '../../host/files';
import { humanReport } from '../../report/check/human';
import { printPatch } from '../../report/patch';
import { type FileResult, newFindings, resultOf } from '../../report/result';
import { inertLine } from '../../report/terminal-text';
import { counted } from '../../workflow/wording';
import { usesColour } from '../colour';
import { ExitCode } from '../exit-code';
import { Selection, type SelectionOptions, STANDARD_INPUT } from './selection';

export interface FixOptions extends SelectionOptions {
  readonly unsafe?: boolean;
  readonly diff?: boolean;
}

export async function fix(paths: readonly string[], options: FixOptions): Promise<ExitCode> {
  const selection = new Selection(paths, options);
  // Where standard output carries a patch or the fixed text, everything else goes to standard error.
  const log = (options.diff ?? paths.includes('-')) ? process.stderr : process.stdout;
  const unfinished: FileResult[] = [];
  const failing: string[] = [];
  const totals = { files: 0, fixes: 0 };
  await selection.forEach(async (workflow) => {
    const { path, content } = workflow;
    const { analysis, applied } = fixAll(workflow.analysis, options);
    const { text } = analysis;
    if (options.diff) process.stdout.write(printPatch(path, content, text));
    else if (path === STANDARD_INPUT) process.stdout.write(encode(text, content.encoding));
    else if (applied.length > 0) await replaceIfUnchanged(path, content, text);

    for (const { rule, title } of applied) log.write(`${inertLine(`${path}: ${title} [${rule}]`)}\n`);
    totals.fixes += applied.length;
    totals.files += Number(applied.length > 0);
    const result = { path, text, ...resultOf(analysis) };
    if (newFindings(result).some(({ severity }) => severity !== 'info')) unfinished.push(result);
    if (fails(analysis.findings, selection.isStrict(workflow))) failing.push(path);
  });

  const done = `${options.diff ? 'Would apply' : 'Applied'} ${totals.fixes} ${totals.fixes === 1 ? 'fix' : 'fixes'} in ${counted(totals.files, 'file')}.`;
  if (totals.fixes > 0 || !selection.hadTrouble) log.write(`${totals.fixes > 0 ? done : 'Nothing to apply.'}\n`);
  if (unfinished.length > 0)
    log.write(`\nWhat is left:\n${humanReport(unfinished, log === process.stdout && usesColour())}`);
  if (selection.hadTrouble) return ExitCode.trouble;
  return failing.length > 0 ? ExitCode.failure : ExitCode.success;
}
