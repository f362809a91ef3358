import { basename, dirname, join, resolve } from 'node:path';
import { readText } from '../../host/files';
import { readDataFile } from '../../project/data-file';
import { isWithin } from '../../project/paths';
import { linesOf } from '../../syntax/positions';
import { UserError } from '../../workflow/user-error';
import { globFiles, relativePath, stampOf } from '../files';
import { fieldsOf, textOf } from '../loose-data';
import { uniqueBy } from '../text';
import { YAML } from '../work-folder/yaml-files';
import type { Criterion } from './criterion';
import { criteriaInData, criteriaInManifest } from './from-data';
import { criteriaInMarkdown } from './from-markdown';

const TASK_FILES = `tasks/*/*.${YAML}`;
const WORK_FILES = [`{,workflow/}{plan,decomposition,coordination_log}.${YAML}`, TASK_FILES];
const MANIFESTS = [TASK_FILES, `outputs/**/*manifest.${YAML}`];

/** The criteria of one plan, and of the files that hold them for it. `root` is the project's folder. */
export function criteriaOfPlan(plan: string, root: string): Criterion[] {
  if (/\.(md|markdown|txt)$/i.test(plan)) return checklist(plan, root);
  // A plan lies in its work folder, or in that folder's `workflow`.
  const base = dirname(plan).replace(/[\\/]workflow$/, '');
  const tasks = 'tasks_by_phase' in readPlan(plan) ? pathsIn(base, [TASK_FILES]) : [];
  const planned = [plan, ...breakdownOf(plan, base), ...tasks].flatMap((path) =>
    criteriaAt(path, root, criteriaInData),
  );
  return distinct(planned.length > 0 ? planned : criteriaAt(plan, root, criteriaInManifest));
}

export function criteriaOfWorkFolder(folder: string, root: string): Criterion[] {
  const files = new Set(pathsIn(folder, WORK_FILES).flatMap((path) => [path, ...breakdownOf(path, folder)]));
  // An empty log or manifest only says that nothing was reported. An empty plan or task has lost its criteria.
  for (const path of files) if (!basename(path).startsWith('coordination_log.')) readPlan(path);
  const planned = [...files].flatMap((path) => criteriaAt(path, root, criteriaInData));
  // A manifest restates its task's criteria in other words, so it counts only for a task that has none.
  const tasks = new Set(planned.map((criterion) => criterion.task));
  const reported = pathsIn(folder, MANIFESTS).flatMap((path) => criteriaAt(path, root, criteriaInManifest));
  return distinct([...planned, ...reported.filter((criterion) => !tasks.has(criterion.task))]);
}

/** The work breakdown that a work folder's plan names, if it is not there to be read. */
export function missingBreakdown(folder: string): string | undefined {
  const plans = pathsIn(folder, [`{,workflow/}plan.${YAML}`]);
  return plans
    .filter((plan) => breakdownOf(plan, folder).length === 0)
    .map(breakdownName)
    .find(Boolean);
}

function pathsIn(folder: string, globs: readonly string[]): string[] {
  return globFiles(folder, globs).map((file) => join(folder, file));
}

function readPlan(path: string): object {
  const value = readDataFile(path);
  if (typeof value === 'object' && value !== null) return value;
  throw new UserError(`${path} is not a plan or a task: it is empty, or holds neither a map nor a list.`);
}

function breakdownName(plan: string): string | undefined {
  return textOf(fieldsOf(readDataFile(plan)).work_breakdown_file);
}

function checklist(path: string, root: string): Criterion[] {
  const { text, lossy } = readText(path);
  if (lossy || text.includes('\0')) throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  const criteria = criteriaInMarkdown(text, path);
  if (criteria.length === 0) {
    const where = text.includes('```') ? ' outside a code fence' : '';
    throw new UserError(`${path} holds no checklist${where}. Write each criterion as "- [ ] claim".`);
  }
  return criteria.map((criterion) => ({ ...criterion, file: relativePath(root, path) }));
}

function breakdownOf(plan: string, folder: string): string[] {
  const named = breakdownName(plan);
  const candidates =
    named === undefined
      ? []
      : [resolve(folder, named), resolve(dirname(plan), named), resolve(dirname(plan), basename(named))];
  return candidates.filter((path) => isWithin(folder, path) && stampOf(path)).slice(0, 1);
}

function criteriaAt(path: string, root: string, find: (value: unknown) => Criterion[]): Criterion[] {
  const criteria = find(readDataFile(path));
  const { text } = readText(path);
  const lines = linesOf(text);
  let from = 0;
  return criteria.map((criterion) => {
    // Only its opening is sure to be written as it reads: the rest may be escaped or folded.
    const opening = /^.[^'"\\\n]{0,40}/.exec(criterion.text)?.[0] ?? '';
    const next = text.indexOf(opening, from);
    const offset = next >= 0 ? next : Math.max(0, text.indexOf(opening));
    from = offset + 1;
    return { ...criterion, file: relativePath(root, path), line: lines.positionAt(offset).line + 1 };
  });
}

/** Several files repeat a criterion. A copy that names evidence stands for those that name none, but not in another task. */
function distinct(criteria: readonly Criterion[]): Criterion[] {
  const backed = criteria.filter(({ evidence }) => evidence.length > 0);
  const isBacked = ({ text, task }: Criterion): boolean =>
    backed.some((copy) => copy.text === text && (copy.task === task || copy.task === undefined || task === undefined));
  const critical = new Set(criteria.filter((criterion) => criterion.critical).map(({ text }) => text));
  const kept = criteria.filter((criterion) => criterion.evidence.length > 0 || !isBacked(criterion));
  return uniqueBy(kept, identityOf).map((each) => ({ ...each, critical: critical.has(each.text) }));
}

/** An `output_exists` that names no file means other files in each task. */
function identityOf({ text, evidence, task }: Criterion): unknown {
  const ofTask = evidence.some((each) => each.kind === 'output_exists' && each.paths.length === 0);
  return [text, evidence, ofTask && task];
}
