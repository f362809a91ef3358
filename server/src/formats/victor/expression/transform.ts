import type { State } from './condition';
import { parseLiteral, type Token, tokensOf, WORD } from './literal';

export interface Assignment {
  readonly key: Token;
  readonly value: Token;
  /** Everything after `ctx.`, which Victor looks up as one key. */
  readonly source: Token | undefined;
}

const ASSIGNMENT = new RegExp(String.raw`^(${WORD})\s*=\s*([^\n]+)$`, 'du');
const CONTEXT = 'ctx.';

/** Nothing, for text that is not one assignment. */
export function parseTransform(text: string): Assignment | undefined {
  const [key, value] = tokensOf(ASSIGNMENT, text);
  if (!key || !value) return undefined;
  const source = value.text.startsWith(CONTEXT)
    ? { text: value.text.slice(CONTEXT.length), offset: value.offset + CONTEXT.length }
    : undefined;
  return { key, value, source };
}

export function applyTransform(assignment: Assignment | undefined, state: State): State {
  if (!assignment) return state;
  const { key, value, source } = assignment;
  return new Map(state).set(key.text, source ? (state.get(source.text) ?? null) : parseLiteral(value.text));
}
