import type { OnFail } from '../../formats/veritas/runner/definition';
import { timerMs } from '../../host/timers';
import type { Agents } from '../agents';
import type { Run } from '../store/run';

/** What every step is run with. */
export interface Context {
  readonly run: Run;
  readonly agents: Agents;
  /** Aborting ends the agents, and the step throws with nothing recorded about them. */
  readonly signal: AbortSignal;
  readonly report: (progress: string) => void;
}

/** A step gives this when it fails, and `undefined` when it succeeds. */
export interface Failure {
  readonly error: string;
  /** Applies in place of the step's own `on_fail`. */
  readonly policy?: OnFail;
}

/** Runs `work` with a signal that also aborts when the time is up. */
export async function withTimeout<T>(
  seconds: number | undefined,
  outer: AbortSignal,
  work: (controller: AbortController) => Promise<T>,
): Promise<T> {
  outer.throwIfAborted();
  const controller = new AbortController();
  const follow = (): void => controller.abort(outer.reason);
  outer.addEventListener('abort', follow);
  const timer = seconds ? setTimeout(() => controller.abort(new TimedOut(seconds)), timerMs(seconds)) : undefined;
  try {
    return await work(controller);
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', follow);
  }
}

export class TimedOut extends Error {
  constructor(seconds: number) {
    super(`timed out after ${seconds} s`);
  }
}
