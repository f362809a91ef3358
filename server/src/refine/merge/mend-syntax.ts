import { diffArrays } from 'diff';
import { SyntaxDocument } from '../../syntax/document';
import { applyEdits, type TextEdit } from '../../syntax/edit/text-edit';
import { lineBreakOf, lineEnd, lineStart, nextLineStart, trimmedEnd } from '../../syntax/lines';
import { membersAt } from '../../syntax/navigate';
import { endOf, startOf } from '../../syntax/tree';
import type { Finding } from '../../workflow/finding';
import { compareFindings } from '../progress';
import type { Version } from '../version';

interface Range {
  readonly start: number;
  readonly end: number;
}

/** A line that is not blank, without its comment. */
interface Line extends Range {
  readonly code: string;
}

const AROUND_CHARACTERS = 1000;
/** A parser may notice a fault only on the line after it. */
const NEAR_LINES = 1;

/** The lines that a model is shown of a long file that does not parse: the broken item, or some around the fault. */
export function brokenLines({ text, document }: Version, { at }: Finding): Range {
  const offset = startOf(at);
  const item = membersAt(document.root, offset).find(({ kind }) => kind === 'element');
  const start = Math.max(item ? startOf(item) : 0, offset - AROUND_CHARACTERS);
  const end = Math.min(
    item ? Math.max(trimmedEnd(text, 0, endOf(item)), offset) : text.length,
    offset + AROUND_CHARACTERS,
  );
  return { start: lineStart(text, start), end: nextLineStart(text, end) };
}

/** Broken text has no value to compare, so it takes the reply's lines: as few as mend it, and none of its comments. */
export function mendSyntax(version: Version, reply: string, given: readonly Finding[]): Version {
  const [first] = given;
  if (!first) return version;
  const all = codeLines(version.document);
  const { start, end } = brokenLines(version, first);
  const part = all.filter((line) => line.start >= start && line.end <= end);
  const replied = codeLines(new SyntaxDocument(reply)).map(({ code }) => code);
  const isWhole = replied.length * 2 > all.length + part.length;
  const hunks = isWhole
    ? lineEdits(version.text, all, replied)
    : lineEdits(version.text, part, indentedAs(part, replied));

  const near = hunks.filter((edits) => given.some(({ at }) => isNear(version.text, edits, startOf(at), endOf(at))));
  const [least, most] = [near, hunks].map((some) => version.with(applyEdits(version.text, some.flat()))) as [
    Version,
    Version,
  ];
  const broken = ({ findings }: Version): Finding[] => findings.filter(({ layer }) => layer === 'syntax');
  return compareFindings(broken(most), broken(least)) < 0 ? most : least;
}

function codeLines(document: SyntaxDocument): Line[] {
  const { text } = document;
  const commentAt = new Map(
    document.comments().map((comment) => [lineStart(text, startOf(comment)), startOf(comment)]),
  );
  const lines: Line[] = [];
  for (let start = 0; start < text.length; start = nextLineStart(text, start)) {
    const code = text.slice(start, commentAt.get(start) ?? lineEnd(text, start)).trimEnd();
    if (code) lines.push({ start, end: start + code.length, code });
  }
  return lines;
}

/** A model that returns one node seldom keeps its margin. */
function indentedAs(lines: readonly Line[], replied: readonly string[]): readonly string[] {
  const margin = (code = ''): number => code.length - code.trimStart().length;
  const lacking = margin(lines[0]?.code) - margin(replied[0]);
  return lacking > 0 && margin(replied[0]) === 0 ? replied.map((code) => ' '.repeat(lacking) + code) : replied;
}

/** Each group of edits can be taken or left alone. */
function lineEdits(text: string, lines: readonly Line[], replied: readonly string[]): TextEdit[][] {
  const groups: TextEdit[][] = [];
  let next = 0;
  let removed: readonly Line[] = [];
  const flush = (added: readonly string[]): void => {
    const edits = removed.map((line, index) => replaceLine(text, line, added[index]));
    const after = lineEnd(text, lines[next - 1]?.end ?? 0);
    const extra = added.slice(removed.length).join(lineBreakOf(text));
    const top = lines[0]?.start ?? 0;
    if (extra && next > 0) edits.push({ start: after, end: after, text: lineBreakOf(text) + extra });
    else if (extra) edits.push({ start: top, end: top, text: extra + lineBreakOf(text) });
    groups.push(...(added.length === removed.length ? edits.map((edit) => [edit]) : [edits]));
    removed = [];
  };
  for (const part of diffArrays(
    lines.map(({ code }) => code),
    [...replied],
  )) {
    if (part.removed) removed = lines.slice(next, next + part.count);
    else flush(part.added ? part.value : []);
    if (!part.added) next += part.count;
  }
  flush([]);
  return groups;
}

function replaceLine(text: string, { start, end }: Line, code: string | undefined): TextEdit {
  const hasComment = text.slice(end, lineEnd(text, end)).trim() !== '';
  return code === undefined && !hasComment
    ? { start, end: nextLineStart(text, end), text: '' }
    : { start, end, text: code ?? '' };
}

function isNear(text: string, edits: readonly TextEdit[], start: number, end: number): boolean {
  const linesBetween = (from: number, to: number): number =>
    text.slice(from, to).split('\n', NEAR_LINES + 2).length - 1;
  return edits.some((edit) => linesBetween(edit.end, start) <= NEAR_LINES && linesBetween(end, edit.start) === 0);
}
