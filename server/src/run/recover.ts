import { setTimeout as sleep } from 'node:timers/promises';
import { verifierOf } from '../formats/veritas/runner/definition';
import { routeFailure } from '../formats/veritas/runner/routing';
import { resolver } from '../formats/veritas/runner/scope';
import { renderTemplate } from '../formats/veritas/runner/template';
import { timerMs } from '../host/timers';
import { scopeOf } from './scope';
import type { Context, Failure } from './steps/context';
import type { Run, Tracked } from './store/run';
import { endRun, now, pendingStep, type StepState } from './store/state';

const LATEST_DATE_MS = 8.64e15;

/** Applies a failed step's policy to the run, and saves the failure together with what follows from it. */
export async function recover(
  { run, signal, report }: Context,
  failed: Tracked,
  { error, policy }: Failure,
): Promise<void> {
  const { step, state } = failed;
  const route = routeFailure(policy ?? step.on_fail, state);
  const tell = (news: string): void => report(`${step.id}: ${news}`);
  tell(error);
  switch (route.to) {
    case 'retry':
      state.retries++;
      reopen(state);
      tell(`Retry ${state.retries}.`);
      break;
    case 'agent':
      state.fallbackAgent = route.id;
      reopen(state);
      tell(`Handing it to the agent "${route.id}".`);
      break;
    case 'step':
      reroute(run, failed, route.id);
      tell(`Going to "${route.id}".`);
      break;
    case 'skip':
      state.status = 'skipped';
      tell('Skipped.');
      break;
    case 'human':
      block(run, failed, route.message ? renderTemplate(route.message, resolver(scopeOf(run))).text : error);
      tell('Waiting for a person.');
      break;
    case 'failure':
      endRun(run.state, 'failed', `Step "${step.id}" failed. ${error}`);
  }
  await run.save();
  if (route.to === 'retry') await sleep(timerMs(route.delayMs / 1000), undefined, { signal });
}

/** Readies a step for another attempt, which repeats only the iterations and sub-steps that did not succeed. */
export function reopen(state: StepState): void {
  state.status = 'pending';
  for (const part of state.parts) if (part.status !== 'completed') part.status = 'pending';
}

/** Every step from an earlier target on runs afresh. A later target runs once, and then the failed step again. */
function reroute(run: Run, failed: Tracked, targetId: string): void {
  const { state } = run;
  const { id, error = '', reroutes } = failed.state;
  const target = run.steps.find(({ step }) => verifierOf(step) === targetId) ?? run.step(targetId);
  const [from, to] = [state.steps.indexOf(target.state), state.steps.indexOf(failed.state)];
  const stale = new Set([target.state, ...state.steps.slice(from, to)]);
  if (from < to) stale.add(failed.state);
  else stale.delete(failed.state);

  Object.assign(failed.state, { retries: 0, reroutes: reroutes + 1 });
  reopen(failed.state);
  // The count of reroutes outlives a reset, or two steps could send the run back and forth for ever.
  state.steps = state.steps.map((step) =>
    stale.has(step) ? { ...pendingStep(step.id), reroutes: step.reroutes } : step,
  );
  state.retryContext = { failedStep: id, error, retries: reroutes + 1 };
  state.currentStep = target.step.id;
}

function block({ state }: Run, { step, state: stepState }: Tracked, message: string): void {
  const seconds = (step.type === 'gate' && step.timeout) || state.limits.gateTimeoutHours * 3600;
  const expiresAt = new Date(Math.min(Date.now() + seconds * 1000, LATEST_DATE_MS)).toISOString();
  stepState.status = 'blocked';
  state.status = 'blocked';
  state.block = { step: step.id, message, since: now(), expiresAt };
}
