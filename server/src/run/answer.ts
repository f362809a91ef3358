import { verifierOf } from '../formats/veritas/runner/definition';
import { isOpen, type RunAction } from '../formats/veritas/runner/run-view';
import { UserError } from '../workflow/user-error';
import { carryOn, markCancelled, type Means, requireAgents, withRun } from './carry-on';
import { type Limits, withLimits } from './limits';
import { reopen } from './recover';
import { storeGateResult } from './steps/gate';
import type { RunFolder } from './store/folder';
import { failedIteration, Run } from './store/run';
import { end, endRun, now } from './store/state';

/** Who decides, and why. */
export interface Signature {
  readonly by: string;
  readonly reason?: string;
}

export interface Continuation extends Means, Signature {
  /** Laid over the run's input, name by name. */
  readonly input?: object;
  readonly limits?: Partial<Limits>;
}

/** Accepts what the run is blocked at, and goes on after it: a step, or in a loop the iteration that failed. */
export function approveStep(folder: RunFolder, stepId: string, options: Continuation): Promise<Run> {
  const accept = (run: Run): void => {
    requireBlockedAt(run, stepId);
    requireAgents(run, options, failedIteration(run.step(stepId)) ? undefined : stepId);
  };
  return withRun(folder, accept, async (run) => {
    const { step, state } = run.step(stepId);
    const approvedAt = record(run, 'approve', options);
    if (step.type === 'gate') {
      const result = { passed: true, humanApproved: true, approvedBy: options.by, approvedAt, reason: options.reason };
      await storeGateResult(run, { step, state }, result);
    }
    const iteration = failedIteration({ step, state });
    const verifier = verifierOf(step);
    end(iteration ?? state, 'completed');
    if (iteration) state.status = 'pending';
    if (verifier !== undefined) end(run.step(verifier).state, 'completed');
    await goOn(run, options);
  });
}

export function rejectStep(folder: RunFolder, stepId: string, signature: Signature): Promise<Run> {
  const accept = (run: Run): void => requireBlockedAt(run, stepId);
  return withRun(folder, accept, async (run) => {
    const { by, reason } = signature;
    record(run, 'reject', signature);
    endRun(run.state, 'failed', `Step "${stepId}" was rejected by ${by}${reason ? `: ${reason}` : '.'}`);
    await run.save();
  });
}

/** Tries a blocked step again, or carries on a run whose process has ended. */
export async function resumeRun(folder: RunFolder, options: Continuation): Promise<Run> {
  const accept = (run: Run): void => {
    requireUnfinished(run);
    requireAgents(run, options);
  };
  const before = new Run(folder).state;
  if (before.status === 'running' && folder.isLocked()) throw new UserError(`Run ${before.id} is still running.`);
  return withRun(folder, accept, async (run) => {
    record(run, 'resume', options);
    if (run.state.block) {
      const { state } = run.step(run.state.block.step);
      Object.assign(state, { retries: 0, reroutes: 0, fallbackAgent: undefined });
      reopen(state);
    }
    await goOn(run, options);
  });
}

/** A process that is carrying the run on sees the request, ends its agents and lets go of the run. */
export async function cancelRun(folder: RunFolder, { by, reason }: Signature): Promise<Run> {
  requireUnfinished(new Run(folder));
  await folder.write('cancel', { by, reason });
  const accept = (run: Run): void => {
    if (run.state.status !== 'cancelled') requireUnfinished(run);
  };
  return withRun(folder, accept, async (run) => {
    if (run.state.status !== 'cancelled') await markCancelled(run);
  });
}

async function goOn(run: Run, options: Continuation): Promise<void> {
  if (options.input) await run.addInput(options.input);
  Object.assign(run.state, {
    status: 'running',
    block: undefined,
    limits: withLimits(run.state.limits, options.limits),
  });
  await run.save();
  await carryOn(run, options);
}

function record({ state }: Run, action: RunAction, { by, reason }: Signature): string {
  const at = now();
  state.decisions.push({ action, step: state.currentStep, by, at, reason });
  return at;
}

function requireUnfinished({ state }: Run): void {
  if (isOpen(state)) return;
  throw new UserError(`Run ${state.id} has already ended as ${state.status}. ${state.error ?? ''}`.trim());
}

function requireBlockedAt(run: Run, stepId: string): void {
  const { id, block, decisions } = run.state;
  if (block?.step === stepId) return;
  const approval = decisions.findLast(({ action, step }) => action === 'approve' && step === stepId);
  if (approval && run.step(stepId).state.status === 'completed') {
    throw new UserError(`Step "${stepId}" was already approved by ${approval.by} at ${approval.at}.`);
  }
  requireUnfinished(run);
  throw new UserError(
    block ? `Run ${id} is blocked at "${block.step}", not at "${stepId}".` : `Run ${id} is not blocked.`,
  );
}
