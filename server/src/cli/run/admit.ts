import { approvalOf, isSatisfied } from '../../approval/status';
import { isValid } from '../../check/verdict';
import { openWorkflow } from '../../project/open-workflow';
import { Project } from '../../project/project';
import { compactReport } from '../../report/check/compact';
import { approvalNotice } from '../../report/check/summary';
import { type FileResult, resultOf } from '../../report/result';
import { openForRunner, runnableOf } from '../../run/runnable';
import type { Runnable } from '../../run/start';
import { isBlocking } from '../../workflow/finding';
import { ExitCode } from '../exit-code';
import type { Flags } from './flags';
import { report } from './runs';

/** The workflow, if it may start. Otherwise the exit code, with the reason printed. */
export async function admit(path: string, { requireApproval }: Flags): Promise<Runnable | ExitCode> {
  const project = new Project();
  const file = await openForRunner(path, project);
  const described = (): FileResult => ({ path, text: file.content.text, ...resultOf(file.analysis) });
  if (!isValid(file.analysis.findings)) {
    const result = described();
    // The baseline excuses an error from a check, but the step would still not work.
    const findings = result.findings
      .filter(({ severity }) => isBlocking(severity))
      .map((finding) => ({ ...finding, baselined: undefined }));
    return refuse(path, compactReport([{ ...result, findings }]));
  }

  // The text that was read once is the text that is approved and run.
  const asConfigured = await openWorkflow(path, { project, content: file.content });
  const approval = requireApproval ? await approvalOf(asConfigured, project) : undefined;
  approval?.problems.forEach(report);
  if (approval && !isSatisfied(approval)) {
    report(`${path} was not started. ${approvalNotice({ ...described(), approval, awaitsApproval: true }) ?? ''}`);
    return ExitCode.waiting;
  }
  return runnableOf(file, asConfigured.analysis, project);
}

/** `reasons` is printed as it is. */
export function refuse(path: string, reasons: string): ExitCode {
  report(`${path} is not valid for this runner, so it was not started.`);
  process.stderr.write(reasons);
  return ExitCode.failure;
}
