import { type LoopStep, verifierOf } from '../../formats/veritas/runner/definition';
import type { Scope } from '../../formats/veritas/runner/scope';
import { resultOf, scopeOf } from '../scope';
import type { Run, Tracked } from '../store/run';
import { begin, end, type Part } from '../store/state';
import { ask } from './ask';
import type { Context, Failure } from './context';
import { runGate } from './gate';

interface Iteration {
  readonly part: Part;
  readonly index: number;
  readonly items: readonly unknown[];
}

/** Asks the loop's agent about one item, and then the verify step about the reply. */
export async function runIteration(
  context: Context,
  loop: Tracked<LoopStep>,
  iteration: Iteration,
): Promise<Failure | undefined> {
  const { step, state } = loop;
  const { part, index, items } = iteration;
  const scope = { ...scopeOf(context.run), locals: localsOf(context.run, loop, iteration) };
  const title = `${step.id}: iteration ${index + 1}/${items.length}`;
  context.report(title);

  let failure: Failure | undefined;
  if (!part.answered) {
    begin(part);
    await context.run.save();
    const fresh = step.loop.fresh_session_per_iteration;
    const reuseSession = index === 0 || fresh === undefined ? undefined : !fresh;
    const file = `${step.id}-${index}.md`;
    failure = await ask(context, {
      task: step,
      work: part,
      scope,
      file,
      fallbackAgent: state.fallbackAgent,
      reuseSession,
    });
  }
  failure ??= await verify(context, step, iteration, scope);
  end(part, failure ? 'failed' : 'completed', failure?.error);
  part.answered = undefined;
  if (failure) context.report(`${title} failed. ${failure.error}`);
  return failure;
}

function localsOf(run: Run, { step, state }: Tracked<LoopStep>, { index, items }: Iteration): Map<string, unknown> {
  const done = state.parts.slice(0, index).flatMap((part, at) => (part.status === 'completed' ? [{ part, at }] : []));
  const loop = {
    index,
    total: items.length,
    completed: done.map(({ at }) => items[at]),
    get results() {
      return done.map(({ part }) => run.output(part)?.text);
    },
  };
  return new Map<string, unknown>([
    ['loop', loop],
    [step.loop.index_var ?? 'index', index],
    [step.loop.item_var ?? 'item', items[index]],
  ]);
}

async function verify(
  context: Context,
  loop: LoopStep,
  { part, index }: Iteration,
  outer: Scope,
): Promise<Failure | undefined> {
  const { run } = context;
  const verifierId = verifierOf(loop);
  if (verifierId === undefined) return undefined;
  const { step, state } = run.step(verifierId);
  if (step.type !== 'agent' && step.type !== 'gate') {
    return { error: `The verify step "${step.id}" must be an agent step or a gate.` };
  }

  // Inside the verify step, the loop's name stands for the iteration that is being verified.
  const result = resultOf(run, { ...part, status: 'completed' });
  const scope: Scope = { ...outer, step: (id) => (id === loop.id ? result : outer.step(id)) };
  part.answered = true;
  begin(state);
  await run.save();
  const failure =
    step.type === 'gate'
      ? await runGate(run, { step, state }, scope)
      : await ask(context, { task: step, work: state, scope, file: `${step.id}-${index}.md` });
  end(state, failure ? 'failed' : 'completed', failure?.error);
  return (
    failure && { error: `"${step.id}" did not accept it. ${failure.error}`, policy: failure.policy ?? step.on_fail }
  );
}
