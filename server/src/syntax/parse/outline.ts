import { BOM } from '../../base/text';
import { indentAt, lineEnd, nextLineStart } from '../lines';
import type { Range } from './read-yaml';
import { isInWrappedQuote, opensValue, quotesAround, type WrappedQuote, wrappedQuotes } from './wrapped-quotes';

/** The columns that decide where a block list's items start and where the list ends. */
export interface ListIndents {
  readonly key: number;
  readonly dash: number;
}

export interface ListOutline extends ListIndents {
  /** The offset of each item's first line. */
  readonly starts: readonly number[];
  readonly end: number;
}

const OPENS_BLOCK = /^(?![-?:]\s)[^#]*:(?:[ \t]+[&!]\S+)*(?:[ \t]+#.*|[ \t]*)$/;
const KEY_LINE = /^(?:[^\s#].*?)?:(?:\s|$)|^\?(?:\s|$)/;
export const DOCUMENT_MARKER = /^(?:---|\.\.\.)(?:\s|$)/;

/**
 * Finds the outermost block lists by indentation alone. A list that is really the inside of a scalar is found too;
 * parsing the frame around it shows that.
 */
export function outline(text: string): ListOutline[] {
  const lists: ListOutline[] = [];
  // A comment above JSON may hold what looks like a list.
  if (/^\s*\/\*/.test(text)) return lists;
  const quotes = wrappedQuotes(text, 0, text.length);
  let previous: { indent: number; content: string } | undefined;
  for (let line = text.startsWith(BOM) ? 1 : 0; line < text.length;) {
    const indent = indentAt(text, line);
    if (isDash(text, line + indent) && previous && previous.indent <= indent && OPENS_BLOCK.test(previous.content)) {
      // Cutting a list out of a quoted value would take the closing quote with it.
      const [value] = quotesAround(quotes, lists.at(-1)?.end ?? 0, line);
      if (value) line = nextLineStart(text, value.end - 1);
      else {
        const list = scan(text, { start: line, end: text.length }, { key: previous.indent, dash: indent }, quotes);
        lists.push(list);
        line = list.end;
      }
      previous = undefined;
      continue;
    }
    const content = text.slice(line + indent, lineEnd(text, line));
    if (indent === 0 && DOCUMENT_MARKER.test(content) && (previous ?? lists[0])) break;
    if (!/^\s*(?:#|$)|^%|^---/.test(content)) previous = { indent, content };
    line = nextLineStart(text, line);
  }
  return lists;
}

/** Gives what scanning all of the list would, or no item where a quoted value may reach beyond this part. */
export function scanItems(text: string, from: number, to: number, indents: ListIndents): ListOutline {
  if (isInWrappedQuote(text, from) || isInWrappedQuote(text, to))
    return { key: indents.key, dash: indents.dash, starts: [], end: from };
  return scan(text, { start: from, end: to }, indents, wrappedQuotes(text, from, to));
}

/** Each line is judged by itself, unless it is inside a quoted value. */
function scan(text: string, { start, end }: Range, indents: ListIndents, quotes: readonly WrappedQuote[]): ListOutline {
  const starts: number[] = [];
  let line = start;
  for (; line < end; line = nextLineStart(text, line)) {
    const indent = indentAt(text, line);
    const startsItem = indent === indents.dash && isDash(text, line + indent);
    if (!startsItem && !(indent <= indents.key && endsList(text, line, indent, indents))) continue;
    const item = starts.at(-1) ?? line;
    const value = quotesAround(quotes, item, line).find((quote) => opensValue(text, item, quote));
    if (value) line = value.end - 1;
    else if (startsItem) starts.push(line);
    else break;
  }
  return { key: indents.key, dash: indents.dash, starts, end: line };
}

/** Any other line, however stray, stays with the item above it, so that a typing slip breaks one item only. */
function endsList(text: string, line: number, indent: number, indents: ListIndents): boolean {
  if (isDash(text, line + indent)) return indent < indents.key;
  const content = text.slice(line + indent, lineEnd(text, line));
  return KEY_LINE.test(content) || (indent === 0 && DOCUMENT_MARKER.test(content));
}

function isDash(text: string, offset: number): boolean {
  return text[offset] === '-' && ' \t\r\n'.includes(text.charAt(offset + 1));
}
