import { onceEach } from '../../../base/once';
import { type Step, type Task, tasksOf, type Use, type VeritasWorkflow } from '../model';
import { namesOf, type Path } from '../runner/path';
import { type Resolution, Scope } from './scope';

/** A path in a template or an expression, and what it leads to. */
export interface Reading {
  readonly step: Step;
  readonly task: Task;
  readonly use: Use;
  readonly path: Path;
  readonly scope: Scope;
  readonly resolution: Resolution;
}

/** In the order of the steps. Several rules share the one pass. */
export const readingsOf = onceEach(read);

function read(workflow: VeritasWorkflow): ReadonlyMap<Path, Reading> {
  const readings = new Map<Path, Reading>();
  for (const step of workflow.steps) {
    for (const task of tasksOf(step)) {
      for (const use of task.uses) {
        const { path, site } = use;
        if (!path) continue;
        const scope = new Scope(workflow, step, task, site);
        readings.set(path, { step, task, use, path, scope, resolution: scope.resolve(namesOf(path)) });
      }
    }
  }
  return readings;
}
