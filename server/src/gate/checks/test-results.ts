import { sum } from '../../base/lists';
import type { Codebase } from '../codebase';
import { globFiles, listFiles, watchWrites } from '../files';
import { combined } from '../readers/coverage';
import type { Coverage, Reader, TestRun } from '../readers/reader';
import { READERS } from '../toolchains';
import type { Command } from '../toolchains/toolchain';
import { type Execution, type GateShell, readReports } from './shell';

const REPORT_FILE = /\.(xml|tap|lcov|info|out)$|(coverage-summary|results?|report)\.json$/i;

export interface TestExecution extends Execution {
  readonly run: TestRun;
  readonly coverage: Coverage | undefined;
}

/** Runs a test command and reads its results. A report that this run did not write is stale, and is left unread. */
export async function runTests(command: Command, shell: GateShell, globs: readonly string[]): Promise<TestExecution> {
  const { project } = shell;
  const folder = command.cwd ?? project.root;
  const usual = watchWrites(folder, () => listFiles(folder).filter((file) => REPORT_FILE.test(file)));
  const named = watchWrites(project.commandFolder, () => globFiles(project.commandFolder, globs));
  const execution = await shell.runCheck('test', command);

  const namedReports = readReports(project.commandFolder, named());
  const usualReports = readReports(folder, usual());
  const printed = [[execution.stdout], [execution.output]];
  // Each of these tells of the same tests, so only the first that has any counts.
  const sources = [namedReports, execution.reports, usualReports, ...printed];
  // One script may run several runners, each with a report in its own format.
  const asked = execution.reports.flatMap((report) => firstReading([[report]], READERS.tests, project));
  // A summary line names no test, and may repeat a report.
  const beside = execution.printedResults ? firstReading(printed, READERS.tests, project).filter(namesEveryTest) : [];
  return {
    ...execution,
    run: mergedRuns(asked.length > 0 ? [...asked, ...beside] : firstReading(sources, READERS.tests, project)),
    coverage: combined(firstReading(sources, READERS.coverage, project)),
  };
}

function namesEveryTest({ cases, counts }: TestRun): boolean {
  return cases.length === counts.total;
}

function firstReading<T>(
  sources: readonly (readonly string[])[],
  readers: readonly Reader<T>[],
  project: Codebase,
): T[] {
  for (const texts of sources) {
    for (const read of readers) {
      const readings = texts.flatMap((text) => read(text, project) ?? []);
      if (readings.length > 0) return readings;
    }
  }
  return [];
}

export function mergedRuns(runs: readonly TestRun[]): TestRun {
  const count = (key: keyof TestRun['counts']): number => sum(runs.map((run) => run.counts[key]));
  const counts = { total: count('total'), passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
  return { cases: runs.flatMap((run) => run.cases), counts };
}
