import type { Dialect } from '../syntax/dialect';
import { replaceInside, setScalar } from '../syntax/edit/replace';
import type { Edits } from '../syntax/edit/text-edit';
import type { Scalar, Span } from '../syntax/tree';

/** `node` holds steps too. `key` is a name in the run's state: an output, a variable or an input. */
export type Namespace = 'node' | 'agent' | 'key' | 'schema' | 'pipelineRole' | 'tool' | 'role' | RegisteredKind;
export type RegisteredKind = 'handler' | 'condition' | 'transform';

/** One written occurrence of a name. */
export interface Name {
  readonly namespace: Namespace;
  readonly defines: boolean;
  readonly text: string;
  /** What the engine compares. It differs from `text` where the engine tells `1` from `"1"`. */
  readonly identity: string;
  readonly at: Span;
  readonly scalar: Scalar;
  /** Where it starts in the scalar's text, if it is only part of it, as in a template. */
  readonly offset: number | undefined;
}

export function nameOf(scalar: Scalar, namespace: Namespace, dialect: Dialect, defines = false): Name {
  return {
    namespace,
    defines,
    text: scalar.text,
    identity: dialect.key(scalar),
    at: scalar,
    scalar,
    offset: undefined,
  };
}

export function nameInside(
  scalar: Scalar,
  offset: number,
  text: string,
  at: Span,
  namespace: Namespace,
  defines = false,
): Name {
  return { namespace, defines, text, identity: text, at, scalar, offset };
}

export function respell({ scalar, offset, text }: Name, replacement: string): Edits {
  return offset === undefined
    ? setScalar(scalar, replacement)
    : replaceInside(scalar, offset, offset + text.length, replacement);
}

/** `base`, or the first of `base_2`, `base_3` and so on that is free. */
export function freeName(base: string, isTaken: (name: string) => boolean, from = 2): string {
  if (!isTaken(base)) return base;
  let suffix = from;
  while (isTaken(`${base}_${suffix}`)) suffix++;
  return `${base}_${suffix}`;
}
