import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { neededOf, type ParallelStep, type Task } from '../../formats/veritas/runner/definition';
import { renderTemplate } from '../../formats/veritas/runner/template';
import { resolver } from '../../formats/veritas/runner/scope';
import { scopeOf } from '../scope';
import type { Run, Tracked } from '../store/run';
import { begin, end, type Part } from '../store/state';
import { ask } from './ask';
import { type Context, type Failure, TimedOut, withTimeout } from './context';
import { countOf, summarized } from './summary';

const HOPELESS = Symbol('the completion policy can no longer be met');

/** Sub-steps that have finished are never run again, so this also carries on a step that was stopped. */
export async function runParallel(context: Context, group: Tracked<ParallelStep>): Promise<Failure | undefined> {
  const { step, state } = group;
  const tasks = step.parallel.steps;
  const needed = neededOf(step);
  const members = tasks.map((task, index) => {
    return { task, part: (state.parts[index] ??= { id: task.id, status: 'pending' }) };
  });
  const stopped = await runMembers(context, group, members, needed);
  for (const part of state.parts.filter(isAwaited)) {
    if (stopped instanceof TimedOut) end(part, 'failed', `The parallel step ${stopped.message}.`);
    else end(part, 'cancelled', 'Ended because too many other sub-steps failed.');
  }
  await storeSummary(context.run, group);

  const succeeded = countOf(state.parts, 'completed');
  if (succeeded >= needed) return undefined;
  const causes = state.parts
    .filter((part) => part.status === 'failed')
    .map((part) => `${part.id}: ${part.error ?? ''}`);
  return { error: `${succeeded} of ${tasks.length} sub-steps succeeded, and ${needed} must. ${causes.join(' ')}` };
}

interface Member {
  readonly task: Task;
  readonly part: Part;
}

const isAwaited = ({ status }: Part): boolean => status === 'pending' || status === 'running';

/** Waits until no sub-step is running. Gives the reason when they were stopped early. */
function runMembers(
  context: Context,
  group: Tracked<ParallelStep>,
  members: Member[],
  needed: number,
): Promise<unknown> {
  const { step, state } = group;
  const timeout = step.parallel.timeout ?? step.timeout;
  const limit = pLimit(context.run.state.limits.concurrency);

  return withTimeout(timeout, context.signal, async (controller) => {
    const { signal } = controller;
    setMaxListeners(members.length + 1, signal);
    const stopIfHopeless = (): void => {
      const possible = members.length - countOf(state.parts, 'failed');
      if (possible < needed && (step.parallel.fail_fast ?? true)) controller.abort(HOPELESS);
    };
    const faults: unknown[] = [];
    const runOne = async ({ task, part }: Member): Promise<void> => {
      stopIfHopeless();
      if (signal.aborted || !isAwaited(part)) return;
      try {
        await runSubStep({ ...context, signal }, group, { task: { ...task, timeout: task.timeout ?? timeout }, part });
        stopIfHopeless();
      } catch (error) {
        if (error !== signal.reason) faults.push(error);
        controller.abort(error);
      }
    };
    await Promise.all(members.map((member) => limit(runOne, member)));
    if (faults.length > 0) throw faults[0];
    context.signal.throwIfAborted();
    return signal.reason as unknown;
  });
}

async function runSubStep(
  context: Context,
  { step, state }: Tracked<ParallelStep>,
  { task, part }: Member,
): Promise<void> {
  const { run } = context;
  begin(part);
  await run.save();
  const file = `${step.id}-${task.id}.md`;
  const failure = await ask(context, {
    task,
    work: part,
    scope: scopeOf(run),
    file,
    fallbackAgent: state.fallbackAgent,
  });
  end(part, failure ? 'failed' : 'completed', failure?.error);
  await run.save();
  context.report(`${step.id}: ${task.id} ${failure ? `failed. ${failure.error}` : 'completed'}`);
}

/** The shape is Veritas Kanban's, so that a condition on it means the same there. */
async function storeSummary(run: Run, { step, state }: Tracked<ParallelStep>): Promise<void> {
  const { parts } = state;
  const subSteps = parts.map((part) => ({
    id: part.id,
    status: part.status === 'completed' ? 'fulfilled' : 'rejected',
    output: summarized(run, part, parts),
    error: part.error,
  }));
  const summary = { subSteps, completed: countOf(parts, 'completed'), failed: countOf(parts, 'failed', 'cancelled') };
  const file = renderTemplate(step.output?.file ?? '', resolver(scopeOf(run))).text || `${step.id}-parallel.json`;
  await run.store(state, file, JSON.stringify(summary, null, 2));
}
