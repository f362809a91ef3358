import type { SyntaxDocument } from '../../syntax/document';
import { doubleQuoted } from '../../syntax/edit/print';
import { applyEdits, insertAt, replaceSpan, type TextEdit } from '../../syntax/edit/text-edit';
import { lineEnd, lineStart, nextLineStart, startsLine, trimmedEnd } from '../../syntax/lines';
import { jsonSlips } from '../../syntax/parse/json-slips';
import type { Range } from '../../syntax/parse/read-yaml';
import { endOf, sourceOf, type Span, startOf } from '../../syntax/tree';
import { fixOf, safeFix, unsafeFix } from '../../workflow/finding';
import type { Report } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { firstJsonError, type JsonError } from './json-error';

type Cause = (error: JsonError, document: SyntaxDocument) => Report | undefined;

const NO_COMMENTS = 'JSON has no comments.';
const ESCAPES = /\\(?:(["\\/bfnrt]|u[\da-fA-F]{4})|.)/gu;

/** Names the slip behind an error, since the reader's own word for most of them is "invalid symbol". */
export function jsonReport(error: JsonError, document: SyntaxDocument): Report {
  for (const cause of [slip, trailingComma, template, badEscape, openString]) {
    const report = cause(error, document);
    if (report) return report;
  }
  const { text, whole: item } = document;
  const { code, start, end } = error;
  if (text[start] === '#') return { at: { item, start, end: lineEnd(text, start) }, message: NO_COMMENTS };
  const last = trimmedEnd(text, 0, start);
  const at = end > start ? { item, start, end } : { item, start: Math.max(0, last - 1), end: last };
  if (text[start] === "'") return { at, message: 'JSON has only double quotes.' };
  return { at, message: `This is not JSON: ${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()}.` };
}

const slip: Cause = (error, { text, whole: item }) => {
  const { comments, curlyStrings } = jsonSlips(text);
  const spans = (ranges: readonly Range[]): Span[] => ranges.map((range) => ({ item, ...range }));
  if (comments[0]?.start === error.start) return commentReport(spans(comments));
  // A string that opens with a straight quote fails only further on.
  return curlyStrings[0] && curlyStrings[0].start <= error.start ? curlyReport(spans(curlyStrings)) : undefined;
};

export function commentReport(comments: readonly Span[], message = NO_COMMENTS): Report | undefined {
  const [at, ...others] = comments;
  return (
    at && {
      at,
      message,
      suggestion: 'Remove this one.',
      related: others.map((other) => ({ at: other, message: 'Here is another.' })),
      fixes: () => [unsafeFix('Remove the comments', comments.map(removal))],
    }
  );
}

function removal(comment: Span): TextEdit {
  const { text } = comment.item.source;
  const [start, end] = [startOf(comment), endOf(comment)];
  if (!startsLine(text, start)) return { start: trimmedEnd(text, 0, start), end, text: '' };
  if (text.slice(end, lineEnd(text, end)).trim() !== '') return { start, end, text: '' };
  return { start: lineStart(text, start), end: nextLineStart(text, end), text: '' };
}

function curlyReport(strings: readonly Span[]): Report | undefined {
  const [at, ...others] = strings;
  const inside = (string: Span): string => sourceOf(string).slice(1, -1);
  const straight = (string: Span): string => `"${inside(string).replace(/\\.|"/g, (part) => part.padStart(2, '\\'))}"`;
  return (
    at && {
      at,
      message: `${quote(sourceOf(at))} is wrapped in curly quotes, which quote nothing in JSON.`,
      suggestion: 'Use straight quotes.',
      related: others.map((other) => ({ at: other, message: 'So is this.' })),
      fixes: () => [
        fixOf(
          'Use straight quotes',
          // With more quotes inside, where the string ends is a guess.
          strings.every((string) => !/["“”]/.test(inside(string))),
          ...strings.map((string) => replaceSpan(string, straight(string))),
        ),
      ],
    }
  );
}

const trailingComma: Cause = ({ start }, { text, whole: item }) => {
  const end = trimmedEnd(text, 0, start);
  if (text[end - 1] !== ',' || !/[\]}]/.test(text.charAt(start))) return undefined;
  const at = { item, start: end - 1, end };
  const message = 'JSON allows no comma before a closing bracket.';
  return { at, message, fixes: () => [safeFix('Remove the comma', replaceSpan(at, ''))] };
};

const template: Cause = ({ start }, { text, whole: item }) => {
  const written = /^\{\{[^{}"\n]*\}\}(?=\s*[,\]}])/.exec(text.slice(Math.max(0, start - 1)))?.[0];
  if (written === undefined) return undefined;
  const at = { item, start: start - 1, end: start - 1 + written.length };
  return {
    at,
    message: `${quote(written)} has no quotes.`,
    suggestion: 'Put the whole value in quotes.',
    fixes: () => [safeFix('Put the template in quotes', replaceSpan(at, doubleQuoted(written)))],
  };
};

const badEscape: Cause = ({ start, end }, { text, whole: item }) => {
  const badIn = (part: string): RegExpExecArray | undefined => [...part.matchAll(ESCAPES)].find((match) => !match[1]);
  const string = text.slice(start, end);
  const bad = string.startsWith('"') ? badIn(string) : undefined;
  if (!bad) return undefined;
  // In `C:\work\new`, the `\n` was not meant as an escape either.
  const doubled = (word: string): string => word.replace(/\\["\\]?/g, (escape) => escape.padEnd(2, '\\'));
  const mended = (): string => string.replace(/\S+/g, (word) => (badIn(`${word} `) ? doubled(word) : word));
  return {
    at: { item, start: start + bad.index, end: start + bad.index + bad[0].length },
    message: `A backslash starts an escape, and JSON has no ${quote(bad[0])}.`,
    suggestion: 'Write the backslash twice.',
    fixes: () => [unsafeFix('Double the backslashes', [{ start, end, text: mended() }])],
  };
};

const openString: Cause = ({ code, start, end }, { text, whole: item }) => {
  if (code !== 'UnexpectedEndOfString') return undefined;
  let last = end;
  while (/[\s,\]}]/.test(text.charAt(last - 1))) last--;
  const edits = insertAt(last, '"');
  const cures = (): boolean => firstJsonError(applyEdits(text, edits)) === undefined;
  return {
    at: { item, start, end },
    message: 'The " that opens this string is never closed on its line.',
    fixes: () => [cures() && unsafeFix('Close the quote', edits)],
  };
};
