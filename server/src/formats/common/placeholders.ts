import { spansInside } from '../../syntax/inside-scalar';
import type { Scalar } from '../../syntax/tree';
import { type Name, nameInside } from '../../workflow/name';

/** The state keys that a scalar names. The pattern is global, has the `d` flag, and captures the key first. */
export function keysInside(scalar: Scalar | undefined, pattern: RegExp): Name[] {
  if (!scalar) return [];
  const inside = spansInside(scalar);
  return [...scalar.text.matchAll(pattern)].flatMap(({ 1: text, indices }) => {
    const [from, to] = indices?.[1] ?? [];
    return text === undefined || from === undefined || to === undefined
      ? []
      : [nameInside(scalar, from, text, inside(from, to), 'key')];
  });
}
