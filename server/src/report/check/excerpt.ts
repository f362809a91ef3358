import type { Range } from 'vscode-languageserver-textdocument';
import { inertLine } from '../terminal-text';

export interface Excerpt {
  readonly line: string;
  /** Spaces and carets that line up under it. */
  readonly marker: string;
}

const CONTEXT = 60;
const LONGEST_MARK = 80;
const WIDE =
  /\p{Emoji_Presentation}|[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF00-\uFF60\uFFE0-\uFFE6]/gu;

/** Terminal columns. */
const widthOf = (text: string): number =>
  text
    .replace(WIDE, '  ')
    .replace(/\p{M}|\p{Cf}/gu, '')
    .replace(/[^]/gu, ' ').length;
const shown = (text: string): string => inertLine(text.replaceAll('\t', ' '));

/** The first line of a range. Of a very long line, only the part around the range. */
export function excerptOf(line: string, { start, end }: Range): Excerpt {
  const to = Math.min(end.line === start.line ? end.character : line.length, start.character + LONGEST_MARK);
  const from = start.character > 2 * CONTEXT ? start.character - CONTEXT : 0;
  const before = (from > 0 ? '…' : '') + shown(line.slice(from, start.character));
  const marked = shown(line.slice(start.character, to));
  const after = shown(line.slice(to, to + CONTEXT)) + (line.length > to + CONTEXT ? '…' : '');
  return {
    line: before + marked + after,
    marker: ' '.repeat(widthOf(before)) + '^'.repeat(Math.max(1, widthOf(marked))),
  };
}
