/** Offsets into the text that was parsed. `end` is exclusive. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

export interface Segment extends Extent {
  readonly name: string;
}

/** Names joined by dots, as in `plan.stories.0.title`. */
export interface Path extends Extent {
  readonly kind: 'path';
  readonly text: string;
  readonly segments: readonly Segment[];
}

/** Gives a path's value, or `undefined` when it is missing. */
export type Resolve = (names: readonly string[]) => unknown;

const NAME = /^[\p{L}\p{M}\p{N}_$@:/-]+$/u;

/** Parses `text`, which stands at `start` in a longer text. */
export function parsePath(text: string, start = 0): Path | undefined {
  const segments: Segment[] = [];
  let offset = start;
  for (const name of text.split('.')) {
    if (!NAME.test(name)) return undefined;
    segments.push({ name, start: offset, end: offset + name.length });
    offset += name.length + 1;
  }
  return { kind: 'path', text, segments, start, end: start + text.length };
}

export function namesOf(path: Path): string[] {
  return path.segments.map((segment) => segment.name);
}

/** Follows names through a plain value. It sees only data: own keys, and a list's items and `length`. */
export function valueAt(root: unknown, names: readonly string[]): unknown {
  let value = root;
  for (const name of names) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, name)) return undefined;
    value = Reflect.get(value, name);
  }
  return value;
}

/** A value as a prompt shows it: text as it is, anything else as JSON. */
export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
