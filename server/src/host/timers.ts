/** Node fires a timer at once when it is set to more than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A delay that a timer can hold, however long `seconds` is. */
export function timerMs(seconds: number): number {
  return Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS);
}
