/** The index of the last of these ordered things whose position is at or before `position`, or -1. */
export function lastAtOrBefore<T>(sorted: readonly T[], position: number, positionOf: (thing: T) => number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positionOf(sorted[middle] as T) <= position) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
