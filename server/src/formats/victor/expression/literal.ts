export type Literal = string | number | boolean | null;

/** Python's `\w`, for a pattern with the `u` flag. */
export const WORD = String.raw`[\p{L}\p{N}_]+`;

const ONE_WORD = new RegExp(`^${WORD}$`, 'u');
const DIGITS = String.raw`\d(?:_?\d)*`;
const INTEGER = new RegExp(`^[-+]?${DIGITS}$`);
const FLOAT = new RegExp(String.raw`^[-+]?(?:${DIGITS}\.(?:${DIGITS})?|\.${DIGITS})(?:[eE][-+]?${DIGITS})?$`);
const CONSTANTS = new Map<string, Literal>([
  ['true', true],
  ['false', false],
  ['none', null],
]);

/** A piece of an expression, and where it starts in it. */
export interface Token {
  readonly text: string;
  readonly offset: number;
}

export const isWord = (text: string): boolean => ONE_WORD.test(text);
export const isQuoted = (text: string): boolean => /^["']/.test(text) && text.endsWith(text.charAt(0));

/** Victor reads every value as a literal: what is nothing else is text. */
export function parseLiteral(written: string): Literal {
  const text = written.trim();
  if (isQuoted(text)) return text.slice(1, -1);
  const constant = CONSTANTS.get(text.toLowerCase());
  if (constant !== undefined) return constant;
  return INTEGER.test(text) || FLOAT.test(text) ? Number(text.replaceAll('_', '')) : text;
}

/** Whether a value is text only for want of being anything else. */
export const isBareText = (text: string): boolean => !isQuoted(text) && typeof parseLiteral(text) === 'string';

/** Matches the trimmed text, and gives the groups. The pattern has the `d` flag. */
export function tokensOf(pattern: RegExp, written: string): Token[] {
  const match = pattern.exec(written.trim());
  const margin = written.length - written.trimStart().length;
  return (
    match?.slice(1).map((text, group) => ({ text, offset: margin + (match.indices?.[group + 1]?.[0] ?? 0) })) ?? []
  );
}
