import { basename, dirname, join, resolve } from 'node:path';
import { isWithin } from '../../project/paths';
import { globFiles, stampOf } from '../files';
import { fieldsOf, textAt } from '../loose-data';
import { YAML } from '../work-folder/yaml-files';
import type { Criterion } from './criterion';
import { distinct } from './distinct';
import { criteriaInData, criteriaInManifest } from './from-data';
import { criteriaIn, type PlanFile, readChecklist, readPlanFile, readReportFile } from './plan-file';

const PLANS = `{,workflow/}plan.${YAML}`;
const WORKFLOW_FILES = `{,workflow/}{plan,decomposition,coordination_log}.${YAML}`;
const TASKS = `tasks/*/*.${YAML}`;
const MANIFESTS = `outputs/**/*manifest.${YAML}`;

/** The criteria of one plan, and of the files that hold them for it. `root` is the project's folder. */
export function criteriaOfPlan(path: string, root: string): Criterion[] {
  if (/\.(md|markdown|txt)$/i.test(path)) return readChecklist(path, root);
  const plan = readPlanFile(path);
  // A plan lies in its work folder, or in that folder's `workflow`.
  const folder = dirname(path).replace(/[\\/]workflow$/, '');
  const tasks = 'tasks_by_phase' in fieldsOf(plan.value) ? pathsIn(folder, TASKS) : [];
  const files = [plan, ...[...breakdownOf(plan, folder), ...tasks].map(readPlanFile)];
  const planned = files.flatMap((file) => criteriaIn(file, root, criteriaInData));
  return distinct(planned.length > 0 ? planned : criteriaIn(plan, root, criteriaInManifest));
}

export function criteriaOfWorkFolder(folder: string, root: string): Criterion[] {
  const read = (path: string): PlanFile =>
    basename(path).startsWith('coordination_log.') ? readReportFile(path) : readPlanFile(path);
  const tasks = pathsIn(folder, TASKS).map(read);
  const files = [...pathsIn(folder, WORKFLOW_FILES).map(read), ...tasks];
  const planned = files
    .flatMap((file) => [file, ...breakdownOf(file, folder).map(read)])
    .flatMap((file) => criteriaIn(file, root, criteriaInData));

  // A manifest restates its task's criteria in other words, so it counts only for a task that has none.
  const plannedTasks = new Set(planned.map((criterion) => criterion.task));
  const manifests = [...tasks, ...pathsIn(folder, MANIFESTS).map(readReportFile)];
  const reported = manifests.flatMap((file) => criteriaIn(file, root, criteriaInManifest));
  return distinct([...planned, ...reported.filter((criterion) => !plannedTasks.has(criterion.task))]);
}

/** The work breakdown that a work folder's plan names, if it is not there to be read. */
export function missingBreakdown(folder: string): string | undefined {
  return pathsIn(folder, PLANS)
    .map(readReportFile)
    .filter((plan) => breakdownOf(plan, folder).length === 0)
    .map(breakdownName)
    .find(Boolean);
}

function pathsIn(folder: string, glob: string): string[] {
  return globFiles(folder, [glob]).map((file) => join(folder, file));
}

function breakdownName(plan: PlanFile): string | undefined {
  return textAt(fieldsOf(plan.value), 'work_breakdown_file');
}

/** The path of a plan's work breakdown, if it names one that is in the work folder. */
function breakdownOf(plan: PlanFile, folder: string): string[] {
  const named = breakdownName(plan);
  if (named === undefined) return [];
  const beside = dirname(plan.path);
  const candidates = [resolve(folder, named), resolve(beside, named), resolve(beside, basename(named))];
  return candidates.filter((path) => isWithin(folder, path) && stampOf(path)).slice(0, 1);
}
