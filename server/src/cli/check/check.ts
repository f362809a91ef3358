import { fails } from '../../check/verdict';
import type { OpenWorkflow } from '../../project/open-workflow';
import type { Project } from '../../project/project';
import { REPORTS } from '../../report/check';
import type { ReportFormat } from '../../report/check/names';
import { type FileResult, resultOf, worstCasesOf } from '../../report/result';
import { inertLine } from '../../report/terminal-text';
import { usesColour } from '../colour';
import { ExitCode } from '../exit-code';
import { BaselineWriter } from './baseline-writer';
import { Selection, type SelectionOptions } from './selection';

export interface CheckOptions extends SelectionOptions {
  readonly format: ReportFormat;
  readonly requireApproval?: boolean;
  readonly writeBaseline?: boolean;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<ExitCode> {
  const selection = new Selection(paths, options);
  const baseline = options.writeBaseline ? new BaselineWriter(selection.project) : undefined;
  const results: FileResult[] = [];
  const failing: string[] = [];
  await selection.forEach(async (workflow) => {
    const { path, analysis } = workflow;
    baseline?.accept(workflow);
    const isJson = options.format === 'json';
    const approval = isJson || options.requireApproval ? await approvalPart(workflow, selection.project, options) : {};
    const worstCase = isJson ? worstCasesOf(analysis) : undefined;
    results.push({ path, text: analysis.text, ...resultOf(analysis), ...approval, worstCase });
    if (fails(analysis.findings, selection.isStrict(workflow))) failing.push(path);
  });
  await baseline?.write();

  if (results.length > 0 || !selection.hadTrouble) process.stdout.write(REPORTS[options.format](results, usesColour()));
  if (selection.hadTrouble) return ExitCode.trouble;
  if (failing.length > 0) return ExitCode.failure;
  return results.some(({ awaitsApproval }) => awaitsApproval) ? ExitCode.waiting : ExitCode.success;
}

async function approvalPart(
  workflow: OpenWorkflow,
  project: Project,
  { requireApproval }: CheckOptions,
): Promise<Pick<FileResult, 'approval' | 'awaitsApproval'>> {
  const { approvalOf, isSatisfied } = await import('../../approval/status');
  const approval = await approvalOf(workflow, project);
  for (const problem of approval.problems) process.stderr.write(`flowvet: ${inertLine(problem)}\n`);
  return { approval, awaitsApproval: requireApproval && !isSatisfied(approval) };
}
