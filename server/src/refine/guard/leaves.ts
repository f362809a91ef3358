import { isList, isMapping } from '../../meaning/canonical';
import type { Change, Path } from '../../meaning/diff';
import { idIn } from '../../meaning/pairing';

/** The same changes, one scalar at a time, so that a limit cannot leave inside a larger value. Nodes stay whole. */
export function leavesOf(change: Change): Change[] {
  const { kind, path, before, after, owner } = change;
  const isScalar = (value: unknown): boolean => !isList(value) && !isMapping(value);
  if (kind === 'moved' || idIn(before ?? after) !== undefined) return [];
  if (isScalar(before) && isScalar(after)) return [change];
  const gone = before === undefined ? [] : scalarsIn(before, path);
  const come = after === undefined ? [] : scalarsIn(after, path);
  return [
    ...gone.map(([inner, value]): Change => ({ kind: 'removed', path: inner, before: value, owner })),
    ...come.map(([inner, value]): Change => ({ kind: 'added', path: inner, after: value, owner })),
  ];
}

function scalarsIn(value: unknown, path: Path): [Path, unknown][] {
  if (isList(value))
    return value.flatMap((item, index) => (idIn(item) === undefined ? scalarsIn(item, [...path, index]) : []));
  return isMapping(value)
    ? Object.entries(value).flatMap(([key, child]) => scalarsIn(child, [...path, key]))
    : [[path, value]];
}
