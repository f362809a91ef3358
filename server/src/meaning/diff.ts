import { isList, isMapping, type Mapping, sameValue } from './canonical';
import { pairElements, unmoved } from './pairing';

export type Path = readonly (string | number)[];

/** The innermost mapping in a list that holds a change: a node, a step, an agent or an edge. */
export interface Owner {
  readonly path: Path;
  readonly before: Mapping;
  readonly after: Mapping;
}

export interface Change {
  readonly kind: 'added' | 'removed' | 'changed' | 'moved';
  /** In the earlier value. The index of an added element is that of the element that it goes before. */
  readonly path: Path;
  readonly before?: unknown;
  readonly after?: unknown;
  /** For a moved element: the index, in the earlier list, of the element that it now goes before. */
  readonly to?: number;
  /** For an added or moved element: the one that it now follows. */
  readonly follows?: unknown;
  readonly owner?: Owner;
}

/** What differs between two parsed values. Elements of a list are paired by id, and key order never counts. */
export function diff(before: unknown, after: unknown): Change[] {
  return [...compare(before, after, [], undefined)];
}

function* compare(before: unknown, after: unknown, path: Path, owner: Owner | undefined): Generator<Change> {
  if (isMapping(before) && isMapping(after)) {
    const inList = typeof path.at(-1) === 'number';
    yield* compareMappings(before, after, path, inList ? { path, before, after } : owner);
  } else if (isList(before) && isList(after)) {
    yield* compareLists(before, after, path, owner);
  } else if (!sameValue(before, after)) {
    yield { kind: 'changed', path, before, after, owner };
  }
}

function* compareMappings(before: Mapping, after: Mapping, path: Path, owner: Owner | undefined): Generator<Change> {
  for (const [key, value] of Object.entries(before)) {
    if (Object.hasOwn(after, key)) yield* compare(value, after[key], [...path, key], owner);
    else yield { kind: 'removed', path: [...path, key], before: value, owner };
  }
  for (const [key, value] of Object.entries(after)) {
    if (!Object.hasOwn(before, key)) yield { kind: 'added', path: [...path, key], after: value, owner };
  }
}

function* compareLists(
  before: readonly unknown[],
  after: readonly unknown[],
  path: Path,
  owner: Owner | undefined,
): Generator<Change> {
  const origins = pairElements(before, after);
  const stayed = unmoved(origins);
  let place = 0;
  for (const [index, origin] of origins.entries()) {
    const element = { after: after[index], follows: after[index - 1], owner };
    if (origin === undefined) {
      yield { kind: 'added', path: [...path, place], ...element };
      continue;
    }
    yield* compare(before[origin], after[index], [...path, origin], owner);
    if (stayed.has(origin)) place = origin + 1;
    else yield { kind: 'moved', path: [...path, origin], before: before[origin], to: place, ...element };
  }
  const kept = new Set(origins);
  for (const [origin, element] of before.entries()) {
    if (!kept.has(origin)) yield { kind: 'removed', path: [...path, origin], before: element, owner };
  }
}
