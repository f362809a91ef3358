import { setTimeout } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

/** How long to wait for something that a second try may bring, such as a command that is not registered yet. */
export const TRY = { timeout: 5000 };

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
