import { verifierOf } from '../formats/veritas/runner/definition';
import { recover } from './recover';
import { scopeOf } from './scope';
import { ask } from './steps/ask';
import type { Context, Failure } from './steps/context';
import { runGate } from './steps/gate';
import { runLoop } from './steps/loop';
import { runParallel } from './steps/parallel';
import type { Run, Tracked } from './store/run';
import { begin, end, endRun, isFinished } from './store/state';

/**
 * Runs steps until the run ends or blocks. Everything that decides what happens next is in the saved state, so the
 * same call carries on a run that was stopped at any point.
 */
export async function schedule(context: Context): Promise<void> {
  const { run, signal, report } = context;
  while (run.state.status === 'running') {
    signal.throwIfAborted();
    const next = nextStep(run);
    if (!next) {
      endRun(run.state, 'completed');
      break;
    }
    run.state.currentStep = next.step.id;
    begin(next.state);
    await run.save();
    report(`${next.step.id}: running`);

    const failure = await runStep(context, next);
    end(next.state, failure ? 'failed' : 'completed', failure?.error);
    if (failure) {
      await recover(context, next, failure);
    } else {
      await run.save();
      report(`${next.step.id}: completed`);
    }
  }
  await run.save();
}

/** The current step while it is unfinished, which after `retry_step` may be a later one. Else the first unfinished. */
function nextStep(run: Run): Tracked | undefined {
  const verifiers = new Set(run.definition.steps.map(verifierOf));
  const open = run.steps.filter(({ step, state }) => !isFinished(state) && !verifiers.has(step.id));
  return open.find(({ step }) => step.id === run.state.currentStep) ?? open[0];
}

function runStep(context: Context, { step, state }: Tracked): Promise<Failure | undefined> {
  const scope = scopeOf(context.run);
  switch (step.type) {
    case 'agent':
      return ask(context, {
        task: step,
        work: state,
        scope,
        file: `${step.id}.md`,
        fallbackAgent: state.fallbackAgent,
      });
    case 'loop':
      return runLoop(context, { step, state });
    case 'gate':
      return runGate(context.run, { step, state }, scope);
    case 'parallel':
      return runParallel(context, { step, state });
  }
}
