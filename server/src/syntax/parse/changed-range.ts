/** Where two versions of a text differ: from `start` to `oldEnd` in the old one, and to `newEnd` in the new. */
export interface ChangedRange {
  readonly start: number;
  readonly oldEnd: number;
  readonly newEnd: number;
}

/** Comparing slices runs at the speed of memcmp, so most of the way is covered in long strides. */
const STRIDES = [32_768, 1024, 32, 1];

export function changedRange(before: string, after: string): ChangedRange {
  const shortest = Math.min(before.length, after.length);
  const start = sharedLength(shortest, (from, to) => before.slice(from, to) === after.slice(from, to));
  const tail = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const end = sharedLength(shortest - start, (from, to) => tail(before, from, to) === tail(after, from, to));
  return { start, oldEnd: before.length - end, newEnd: after.length - end };
}

function sharedLength(most: number, isShared: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of STRIDES) {
    while (length + stride <= most && isShared(length, length + stride)) length += stride;
  }
  return length;
}
