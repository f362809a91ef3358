import { BOM } from '../base/text';

const SPACE = 0x20;

/** Where the line holding `offset` starts, after any byte order mark. */
export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith(BOM) ? 1 : start;
}

/** Where the line holding `offset` ends, before its line break. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  if (feed < 0) return text.length;
  return feed > offset && text[feed - 1] === '\r' ? feed - 1 : feed;
}

export function nextLineStart(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  return feed < 0 ? text.length : feed + 1;
}

/** The number of spaces from `line` on. */
export function indentAt(text: string, line: number): number {
  let offset = line;
  while (text.charCodeAt(offset) === SPACE) offset++;
  return offset - line;
}

export const columnOf = (text: string, offset: number): number => offset - lineStart(text, offset);

/** Whether only white space precedes `offset` on its line. */
export function startsLine(text: string, offset: number): boolean {
  let before = offset - 1;
  while (text[before] === ' ' || text[before] === '\t') before--;
  return before < 0 || text[before] === '\n' || text[before] === BOM;
}

export function lineBreakOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** The first offset from `offset` that is neither white space nor part of a comment. */
export function skipTrivia(text: string, offset: number): number {
  let next = offset;
  for (;;) {
    const char = text[next];
    if (char === '#') next = nextLineStart(text, next);
    else if (char === ' ' || char === '\n' || char === '\r' || char === '\t') next++;
    else return next;
  }
}

export function trimmedEnd(text: string, start: number, end: number): number {
  let last = end;
  while (last > start && ' \t\r\n'.includes(text.charAt(last - 1))) last--;
  return last;
}
