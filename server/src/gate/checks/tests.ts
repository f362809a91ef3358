import { join } from 'node:path';
import type { Codebase } from '../codebase';
import { isInside } from '../files';
import { combined, percentOf } from '../readers/coverage';
import { fullName, type TestCase, type TestRun } from '../readers/reader';
import type { TestFailure, TestsResult } from '../result';
import { firstLine } from '../text';
import { TOOLCHAINS } from '../toolchains';
import type { Command } from '../toolchains/toolchain';
import type { Issue, TierRules } from '../verdict/rules';
import { type Plan, type Planned, TURNED_OFF } from './discover';
import { type Checked, checkResult, MOST_LISTED } from './execution';
import type { GateShell } from './shell';
import { cannotRun, commandIssues, coverageIssues, failureIssues, noTests } from './test-issues';
import { runTests, type TestExecution } from './test-results';
import { mergedRuns } from './test-runs';

const END_TO_END = /(?<![a-z])(e2 ?e|end.to.end|cypress|playwright)(?![a-z])/i;
const INTEGRATION = /(?<![a-z])integration(?![a-z])/i;
/** Maven's and Cargo's conventions. */
const INTEGRATION_FILE = /IT\.java$|(^|\/)tests\/\w+\.rs$/;

export interface CheckedTests extends Checked<TestsResult> {
  readonly cases: readonly TestCase[];
}

export interface TestOptions {
  readonly tier: TierRules;
  /** Globs of reports in unusual places. */
  readonly reports: readonly string[];
  readonly built: boolean;
  readonly stranded: Plan['strandedTests'];
}

export async function checkTests(planned: Planned, shell: GateShell, options: TestOptions): Promise<CheckedTests> {
  const { tier } = options;
  if ('skipped' in planned) return withoutCommand(planned, shell.project, tier);
  if (!options.built) return notRun('not run, because the build failed', []);

  const executions: TestExecution[] = [];
  for (const command of planned) {
    if (!isDone(command, executions, shell.project)) executions.push(await runTests(command, shell, options.reports));
  }
  const { cases, counts } = mergedRuns(executions.map((execution) => execution.run));
  const failures = cases.filter((test) => test.status === 'failed').map(asFailure);
  const percent = coverageOf(executions);

  const hasRun = filesRunBy(executions, shell.project);
  const unrun = options.stranded.filter((files) => !files.some(hasRun)).flat();
  const troubles = [...executions.flatMap((execution) => commandIssues(execution, shell)), ...cannotRun(unrun)];
  const empty = counts.passed + counts.failed === 0 && troubles.length === 0;
  const why = counts.skipped > 0 ? 'every test was skipped' : 'the test command reported no tests';
  const issues = empty
    ? noTests(why, tier)
    : [...troubles, ...failureIssues(failures, counts), ...(counts.passed > 0 ? coverageIssues(percent, tier) : [])];
  const base = checkResult(executions, issues, empty ? why : summarise(counts, percent));
  const result: TestsResult = {
    ...base,
    status: empty && issues.length === 0 ? 'skipped' : base.status,
    ...counts,
    coverage: percent === undefined || empty ? undefined : `${percent}%`,
    failures: failures.slice(0, MOST_LISTED),
  };
  return { result, issues, cases };
}

/** A runner at the root may find the tests of an inner project by itself. */
function isDone({ inner }: Command, executions: readonly TestExecution[], project: Codebase): boolean {
  if (!inner) return false;
  if (inner.testFiles.length > 0) return inner.testFiles.every(filesRunBy(executions, project));
  const passed = executions.flatMap(({ run }) => run.cases).filter(({ status }) => status === 'passed');
  return passed.some(({ file }) => isInside([inner.folder], file ?? ''));
}

function filesRunBy(executions: readonly TestExecution[], { root }: Codebase): (file: string) => boolean {
  const named = new Set(executions.flatMap(({ run }) => run.cases.map(({ file }) => file)));
  const steps = executions.flatMap((execution) => execution.steps);
  return (file) => named.has(file) || steps.some((step) => step.tool?.runsFile?.(step, join(root, file)));
}

/** One toolchain's figure says nothing of another's code, so each that ran tests must give one. */
function coverageOf(executions: readonly TestExecution[]): number | undefined {
  if (executions.some(({ run, coverage }) => run.counts.passed > 0 && !coverage)) return undefined;
  const measured = combined(executions.flatMap((execution) => execution.coverage ?? []));
  return measured && percentOf(measured);
}

function withoutCommand(planned: { readonly skipped: string }, project: Codebase, tier: TierRules): CheckedTests {
  if (planned === TURNED_OFF) return notRun(planned.skipped, noTests(`they are ${planned.skipped}`, tier));
  const [issue] = cannotRun(TOOLCHAINS.flatMap((toolchain) => project.matching(toolchain.testFiles)));
  return issue ? notRun(issue.summary, [issue]) : notRun('no tests were found', noTests('none were found', tier));
}

function notRun(summary: string, issues: readonly Issue[]): CheckedTests {
  return { result: { status: 'skipped', summary, ...mergedRuns([]).counts, failures: [] }, issues, cases: [] };
}

function summarise({ total, passed, failed, skipped }: TestRun['counts'], percent: number | undefined): string {
  const parts = [`${passed}/${total} passed`, failed && `${failed} failed`, skipped && `${skipped} skipped`];
  return [...parts, percent !== undefined && `coverage ${percent}%`].filter(Boolean).join(', ');
}

function asFailure(test: TestCase): TestFailure {
  return {
    name: firstLine(fullName(test)),
    message: test.message ?? '',
    file: test.file,
    line: test.line,
    kind: kindOf(test),
  };
}

function kindOf({ file = '', suites, name }: TestCase): TestFailure['kind'] {
  const words = [file, ...suites, name].join(' ').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  if (END_TO_END.test(words)) return 'e2e';
  return INTEGRATION.test(words) || INTEGRATION_FILE.test(file) ? 'integration' : 'unit';
}
