import { setTimeout } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

/** Repeats `check` until it no longer throws. */
export async function eventually<Result>(check: () => Result | PromiseLike<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}
