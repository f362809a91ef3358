import { lastAtOrBefore } from '../../base/search';
import type { Range } from './read-yaml';
import { tokensOf } from './tokens';

/**
 * What looks like a quoted value over several lines, from the colon or dash before it to the end of what shows it to
 * be closed. PyYAML reads such a value on, however little its lines are indented.
 */
export interface WrappedQuote extends Range {
  /** Where its opening quote is. */
  readonly quote: number;
}

/** Bounds how far from an edit the text has to be searched. */
const LONGEST = 10_000;
const ENDS_VALUE = String.raw`(?:[ \t]*(?:[\]}]|,?\r?\n|, *(?:["']|\w+:)|$)|[ \t]+#)`;
const GOES_ON = String.raw`(?="(?:[^"\\\n]|\\.){0,${LONGEST}}\\?\r?\n|'(?:[^'\n]|''){0,${LONGEST}}\n)`;
const quoted = (repeat: string): string => String.raw`("(?:[^"\\]|\\[^])${repeat}"|'(?:[^']|'')${repeat}')`;
const WRAPPED = new RegExp(String.raw`[:-]\s+${GOES_ON}(?=${quoted(`{0,${LONGEST}}`)}(${ENDS_VALUE}))`, 'g');
const CLOSED = new RegExp(`^${quoted('*')}${ENDS_VALUE}`);
/** Its last quote opens a later value. */
const ENDS_IN_OPENER = /: +["']$/;
/** A node or a document is more likely to stand below an open quote than inside a closed one. */
const HOLDS_STRUCTURE = /\n(?: *- +(?:\{|[a-z_$]+:\s)|(?:---|\.\.\.)\s)/;

/** Whether a later quote may be the end of the value whose opening quote this text starts with. */
export function mayClose(text: string): boolean {
  const value = CLOSED.exec(text)?.[1];
  return value !== undefined && !ENDS_IN_OPENER.test(value);
}

/** In the order of the text. Each is judged by its own characters, so some are really part of another scalar. */
export function wrappedQuotes(text: string, from: number, to: number): WrappedQuote[] {
  const found: WrappedQuote[] = [];
  for (const { 0: lead, 1: value = '', 2: after = '', index } of text.slice(from, to).matchAll(WRAPPED)) {
    const start = from + index;
    const quote = start + lead.length;
    const end = quote + value.length + after.length;
    if (end - start <= LONGEST && !ENDS_IN_OPENER.test(value) && !HOLDS_STRUCTURE.test(value))
      found.push({ start, quote, end });
  }
  return found;
}

export function isInWrappedQuote(text: string, offset: number): boolean {
  return quotesAround(wrappedQuotes(text, Math.max(0, offset - LONGEST), offset + LONGEST), 0, offset).length > 0;
}

/** Those that start at `from` or later, and hold the offset. */
export function quotesAround(quotes: readonly WrappedQuote[], from: number, offset: number): WrappedQuote[] {
  const before = (limit: number): number => lastAtOrBefore(quotes, limit - 1, ({ start }) => start) + 1;
  return quotes.slice(before(Math.max(from, offset - LONGEST)), before(offset)).filter(({ end }) => offset < end);
}

/** Whether YAML, reading from the start of an item, takes that quote as opening a value. */
export function opensValue(text: string, item: number, { quote }: WrappedQuote): boolean {
  const last = [...tokensOf(text.slice(item, quote + 1))].at(-1);
  return last?.start === quote - item && last.type?.endsWith('quoted-scalar') === true;
}
