import { contains } from '../../syntax/tree';
import type { Authoring, PlaceInValue, ScopedName } from '../../workflow/authoring';
import { localNamesOf } from './lower/references';
import { positionOf, type Step, type Task, tasksOf, type Use, type VeritasWorkflow } from './model';
import { LOOP } from './reading/built-ins';
import { fieldOf, type Holding, holdingOf, map, scalar, unknown } from './reading/holding';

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
  if (!step || !use) return undefined;

  const path = (PATH_SO_FAR.exec(before.slice(-LONGEST_PATH))?.[0] ?? '').split('.').slice(0, -1);
  const scope = map('the scope', Object.fromEntries(scopeOf(step, task ?? step, use, veritas)));
  const holding = path.reduce<Holding | undefined>((outer, name) => outer && fieldOf(outer, name), scope);
  return [...(holding?.fields ?? [])].map(([name, { doc }]) => ({ name, detail: doc }));
}

function scopeOf(step: Step, task: Task, { site }: Use, workflow: VeritasWorkflow): Iterable<[string, Holding]> {
  const { engine, frame, steps } = workflow;
  const narrow = engine.narrowScopeOf(task, workflow);
  if (narrow) return narrow;
  const earlier = steps.slice(0, positionOf(step));
  const byId = (holdingFor: (step: Step) => Holding): [string, Holding][] =>
    earlier.flatMap((each) => (each.id ? [[each.id.text, holdingFor(each)]] : []));
  const variables = [...frame.fields.map('variables').entries].map(([name, { value }]): [string, Holding] => [
    name,
    holdingOf(frame.fields.dialect.value(value)),
  ]);
  const locals = site === 'over' ? undefined : localNamesOf(task);
  const own: [string, Holding][] = locals
    ? [
        [locals.item, unknown('the current item')],
        [locals.index, scalar('the current index, from 0')],
        ['loop', LOOP],
      ]
    : [];
  const records = map(
    'the steps that have finished',
    Object.fromEntries(byId((each) => engine.recordOf(each, workflow))),
  );
  return [
    ...engine.builtIns,
    ...variables,
    ...byId((each) => engine.resultOf(each, workflow)),
    ['steps', records],
    ...own,
  ];
}
