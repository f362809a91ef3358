import { LIMITS } from '../problem';
import { outline } from './outline';
import { tokensOf } from './tokens';

/** Parsing this much takes about half a second. A shorter text needs no skimming. */
const LONG_TEXT = 300_000;
/** The suspects of a sound text are parsed twice, so they must be few. */
const MOST_KEPT = 50_000;

const DEEP_BRACKETS = /(?:[[{][^[\]{}]*){40}/;
/** Signs of deep nesting, an anchor or an alias. A sign that is missed only makes a refusal slower. */
const SUSPECT = new RegExp(String.raw` {50}|(?:[-?] ){25}|[-:,[] *[&*][\w-]+[\s,\]}]|${DEEP_BRACKETS.source}`);

/**
 * A long text with only those list items that may pass a limit, and blanks for the rest. Whatever limit this passes,
 * the text passes at the same offset. Nothing, where too much would be left.
 */
export function suspectsOnly(text: string): string | undefined {
  if (text.length < LONG_TEXT || !SUSPECT.test(text)) return undefined;
  const pieces: string[] = [];
  let [copied, blanked] = [0, 0];
  for (const { starts, end: listEnd } of outline(text)) {
    // The first item stays, so that the list is still a list.
    for (let index = 1; index < starts.length; index++) {
      const [start = 0, end = listEnd] = starts.slice(index, index + 2);
      if (SUSPECT.test(text.slice(start, end))) continue;
      pieces.push(text.slice(copied, start), '\n'.padStart(end - start));
      copied = end;
      blanked += end - start;
    }
  }
  return text.length - blanked <= MOST_KEPT ? pieces.join('') + text.slice(copied) : undefined;
}

/** Where a long text without block lists, such as JSON, nests past the limit. Lexing is far quicker than parsing. */
export function tooManyBrackets(text: string): number | undefined {
  if (text.length < LONG_TEXT || !DEEP_BRACKETS.test(text) || outline(text).length > 0) return undefined;
  let depth = 0;
  for (const { type, start } of tokensOf(text)) {
    if (type === 'flow-error-end') depth = 0;
    if (type === 'flow-map-end' || type === 'flow-seq-end') depth = Math.max(0, depth - 1);
    if ((type === 'flow-map-start' || type === 'flow-seq-start') && ++depth > LIMITS.depth) return start;
  }
  return undefined;
}
