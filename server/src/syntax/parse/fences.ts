import type { Range } from './read-yaml';

/** A line that opens or closes a Markdown code block, with whatever names its language. */
export const FENCE = /^(?:`{3,}|~{3,})[^`\r\n]*$/gm;
/** A line that is neither blank, nor a comment, nor a fence. */
export const PROSE_LINE = /^(?![ \t]*(?:#|$)|```|~~~)/gm;

export function rangesOf(text: string, pattern: RegExp): Range[] {
  return [...text.matchAll(pattern)].map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

/** The two fences of the first code block, where the text is a chat's whole answer, with prose around that block. */
export function blockAmidProse(text: string): readonly [opening: Range, closing: Range] | undefined {
  if (!text.includes('\n```')) return undefined;
  const [opening, closing] = rangesOf(text, FENCE);
  if (!opening || !closing) return undefined;
  const [before, after] = [text.slice(0, opening.start), text.slice(closing.end)];
  const holdsData = /^(?:[\w$]+:|\{)/m.test(text.slice(opening.end, closing.start));
  // Otherwise the workflow starts above the block, which may then be part of a quoted prompt.
  const isFirst = !/^ +(?:- )?\w+:|: ["']/m.test(before);
  return holdsData && isFirst && (before + after).search(PROSE_LINE) >= 0 ? [opening, closing] : undefined;
}
