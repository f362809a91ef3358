import type { Range } from './read-yaml';

export interface JsonSlips {
  readonly comments: readonly Range[];
  /** The strings that have a curly quote at either end. */
  readonly curlyStrings: readonly Range[];
  /** Whether the text is JSON but for these, trailing commas and bad escapes. */
  readonly isOtherwiseJson: boolean;
}

/** What follows a string tells its closing quote from one inside it. */
const CLOSES = String.raw`(?=\s*(?:[:,\]}]|/[/*]))`;
const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"${CLOSES}`;
const CURLY_STRING = String.raw`(?:[“”„].*?(?<!\\)[“”"]|‘.*?’|"[^"\n]*?[“”])${CLOSES}`;
const COMMENT = String.raw`//.*|/\*[^]*?\*/`;
const OTHER = String.raw`[\s{}[\]:,\d.+eE-]+|true|false|null`;
const TOKENS = new RegExp(`(${STRING})|(${CURLY_STRING})|(${COMMENT})|${OTHER}`, 'gy');

/** Stops at anything else that JSON lacks, since `//` may be part of a value from there on. */
export function jsonSlips(text: string): JsonSlips {
  const comments: Range[] = [];
  const curlyStrings: Range[] = [];
  let outline = '';
  let end = 0;
  for (const { 0: token, 1: string, 2: curly, 3: comment, index: start } of text.matchAll(TOKENS)) {
    end = start + token.length;
    if (comment) comments.push({ start, end });
    if (curly) curlyStrings.push({ start, end });
    outline += comment ? ' ' : (string ?? curly) ? '""' : token;
  }
  const hasSlips = comments.length + curlyStrings.length > 0;
  return { comments, curlyStrings, isOtherwiseJson: hasSlips && end === text.length && isJson(outline) };
}

function isJson(outline: string): boolean {
  try {
    JSON.parse(outline.trim().replace(/,(?=\s*[\]}])/g, ''));
    return true;
  } catch {
    return false;
  }
}
