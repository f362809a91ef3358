/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, T>(things: Iterable<T>, keyOf: (thing: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = groups.get(key);
    if (group) group.push(thing);
    else groups.set(key, [thing]);
  }
  return groups;
}

/** The first thing with each key. Keys are compared as JSON. */
export function uniqueBy<T>(things: readonly T[], keyOf: (thing: T) => unknown): T[] {
  return [...groupBy(things, (thing) => JSON.stringify(keyOf(thing))).values()].flatMap((group) => group.slice(0, 1));
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Most items of a file have no comment, issue or tool, and share this in place of an array each. */
export const NONE: readonly never[] = [];

/** A list to keep. A grown array has spare room, which ten thousand items would multiply. */
export const compact = <T>(things: readonly T[] | undefined): readonly T[] => (things?.length ? things.slice() : NONE);
