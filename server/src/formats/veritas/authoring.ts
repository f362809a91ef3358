import { contains } from '../../syntax/tree';
import type { Authoring, PlaceInValue, ScopedName } from '../../workflow/authoring';
import { tasksOf, type Use, type VeritasWorkflow } from './model';
import { fieldOf, type Holding, map } from './reading/holding';
import { Scope } from './reading/scope';

const PATH_SO_FAR = /(?:[^\s.{}=]+\.)*$/;
/** Only the end of a prompt can hold the path that is being typed. */
const LONGEST_PATH = 200;

export const authoring: Authoring = { namesInScope };

function namesInScope({ workflow, part, scalar, before }: PlaceInValue): ScopedName[] | undefined {
  const veritas = workflow as VeritasWorkflow;
  if (before === '' && scalar.parent?.kind === 'entry' && scalar.parent.key.text === 'escalate_to')
    return veritas.agents.flatMap(({ id }) => (id ? { name: `agent:${id.text}`, detail: 'another agent' } : []));
  const step = veritas.steps.find(({ element }) => element === part.element);
  const task = step && tasksOf(step).findLast(({ syntax }) => contains(syntax, scalar));
  const isHere = (use: Use): boolean => use.scalar === scalar && use.start <= before.length && before.length <= use.end;
  const use = task?.uses.find(isHere);
  if (!step || !task || !use) return undefined;

  const path = (PATH_SO_FAR.exec(before.slice(-LONGEST_PATH))?.[0] ?? '').split('.').slice(0, -1);
  const scope = map('the scope', Object.fromEntries(new Scope(veritas, step, task, use.site).roots()));
  const holding = path.reduce<Holding | undefined>((outer, name) => outer && fieldOf(outer, name), scope);
  return [...(holding?.fields ?? [])].map(([name, { doc }]) => ({ name, detail: doc }));
}
