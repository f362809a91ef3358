import { once, onceEach } from '../../../base/once';
import { positionOf, type Site, type Step, type Task, type VeritasWorkflow } from '../model';
import { LOOP } from './built-ins';
import { fieldOf, type Holding, holdingOf, map, scalar, unknown } from './holding';
import { localNamesOf } from './locals';

export type Resolution =
  | { readonly kind: 'found'; readonly holding: Holding; readonly mayBeAbsent: boolean }
  /** `depth` names of the path lead to `owner`, which lacks the next. */
  | { readonly kind: 'no-field'; readonly owner: Holding; readonly depth: number }
  /** It exists, but this prompt's session does not see it. */
  | { readonly kind: 'out-of-scope' }
  | { readonly kind: 'later-step' | 'unknown-step' | 'unknown-name' };

/** The names that one template or expression sees. */
export class Scope {
  /** Set where the prompt sees only these names. */
  readonly narrow: ReadonlyMap<string, Holding> | undefined;
  private readonly loop: Step | undefined;
  private readonly locals = once(() => (this.loop ? localsOf(this.loop) : new Map<string, Holding>()));

  constructor(
    private readonly workflow: VeritasWorkflow,
    private readonly step: Step,
    task: Task,
    site: Site,
  ) {
    this.narrow = site === 'input' ? workflow.engine.narrowScopeOf(task, workflow) : undefined;
    this.loop = step.type === 'loop' && site !== 'over' ? step : workflow.loopVerifiedBy(step);
  }

  resolve(names: readonly string[]): Resolution {
    const seen = this.narrow?.get(names[0] ?? '');
    const narrow = seen && follow(seen, names, 1);
    if (narrow?.kind === 'found') return narrow;
    const wide = this.resolveWidely(names);
    return this.narrow && wide.kind === 'found' ? { kind: 'out-of-scope' } : wide;
  }

  /** Every name that can start a path. It takes time in proportion to the workflow. */
  roots(): ReadonlyMap<string, Holding> {
    if (this.narrow) return this.narrow;
    const { engine, steps, frame } = this.workflow;
    const earlier = steps.flatMap((step) => (step.id && this.isEarlier(step) ? [{ id: step.id.text, step }] : []));
    const records = earlier.map(({ id, step }) => [id, engine.recordOf(step, this.workflow)] as const);
    const names = [
      ...this.locals().keys(),
      ...frame.fields.map('variables').entries.keys(),
      ...earlier.map(({ id }) => id),
      ...engine.builtIns.keys(),
    ];
    const roots = new Map(names.map((name) => [name, this.root(name) ?? unknown('a name')]));
    return roots.set('steps', map('the earlier steps', Object.fromEntries(records)));
  }

  private resolveWidely(names: readonly string[]): Resolution {
    const { workflow } = this;
    const [first = '', second] = names;
    if (first === 'steps' && !this.locals().has(first)) {
      if (second === undefined) return follow(map('the earlier steps', {}), names, 1);
      const step = workflow.stepNamed(second);
      if (!step) return { kind: 'unknown-step' };
      return this.isEarlier(step) ? follow(workflow.engine.recordOf(step, workflow), names, 2) : { kind: 'later-step' };
    }
    const root = this.root(first);
    if (root) return follow(root, names, 1);
    return { kind: workflow.stepNamed(first) ? 'later-step' : 'unknown-name' };
  }

  private root(name: string): Holding | undefined {
    const { workflow } = this;
    const { engine } = workflow;
    const step = engine.reserved.includes(name) ? undefined : workflow.stepNamed(name);
    return (
      this.locals().get(name) ??
      (step && this.isEarlier(step) ? engine.resultOf(step, workflow) : undefined) ??
      engine.builtIns.get(name) ??
      variablesOf(workflow).get(name)
    );
  }

  /** A verify step runs inside its loop, and sees that loop's iteration. */
  private isEarlier(other: Step): boolean {
    const host = this.workflow.loopVerifiedBy(this.step);
    const position = positionOf(this.workflow.loopVerifiedBy(other) ?? other);
    return other === host || position < positionOf(host ?? this.step);
  }
}

function follow(start: Holding, names: readonly string[], from: number): Resolution {
  let [holding, mayBeAbsent] = [start, false];
  for (let depth = from; depth < names.length; depth++) {
    const field = fieldOf(holding, names[depth] ?? '');
    if (!field) return { kind: 'no-field', owner: holding, depth };
    mayBeAbsent ||= holding.values?.includes(undefined) === true;
    holding = field;
  }
  return { kind: 'found', holding, mayBeAbsent };
}

function localsOf(loop: Step): Map<string, Holding> {
  const { item, index } = localNamesOf(loop);
  return new Map([
    ['loop', LOOP],
    [index, scalar('the current index, from 0')],
    [item, unknown('the current item')],
  ]);
}

export const variablesOf = onceEach(({ frame }: VeritasWorkflow): ReadonlyMap<string, Holding> => {
  const { entries, dialect } = frame.fields.map('variables');
  return new Map([...entries].map(([name, { value }]) => [name, holdingOf(dialect.value(value))]));
});
