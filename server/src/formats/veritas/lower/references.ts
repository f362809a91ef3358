import type { Name } from '../../../workflow/name';
import { type Step, tasksOf, type Use } from '../model';
import { localRootsOf } from '../reading/locals';

const isBare = ({ name, scalar }: Use): boolean => name?.offset !== undefined && scalar.text[name.offset - 1] !== '.';

/**
 * Moves each bare name that is a step's into the namespace `node`. A step with bare names always comes back as a new
 * part, since what they mean can change while its own text stays.
 */
export function withStepNames(step: Step, stepIds: ReadonlySet<string>): Step {
  if (!tasksOf(step).some(({ uses }) => uses.some(isBare))) return step;
  const locals = localRootsOf(step);
  const moved = new Map<Name, Name>();
  const resolve = (use: Use): Use => {
    const { name, site } = use;
    if (!name || !isBare(use) || !stepIds.has(name.text) || (site !== 'over' && locals.includes(name.text))) return use;
    moved.set(name, { ...name, namespace: 'node' });
    return { ...use, name: moved.get(name) };
  };
  const uses = step.uses.map(resolve);
  const subSteps = step.subSteps.map((subStep) => ({ ...subStep, uses: subStep.uses.map(resolve) }));
  return { ...step, uses, subSteps, names: step.names.map((name) => moved.get(name) ?? name) };
}
