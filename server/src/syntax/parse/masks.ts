import { isCollection, isScalar, type Node, visit, type YAMLError } from 'yaml';
import { lineEnd, lineStart, nextLineStart } from '../lines';
import type { Doubt, ProblemKind, RawProblem } from '../problem';
import type { Range, Reading } from './read-yaml';

/** A guess at what broke a text, as a repair that keeps its length. */
export interface Mask {
  readonly text: string;
  readonly problems: readonly RawProblem[];
  /** The guess was right if no error is left up to this offset. */
  readonly clearsUpTo: number;
}

/** For a guess so broad that it counts only when no error at all is left. */
const EVERYTHING = Number.MAX_SAFE_INTEGER;

const FENCE = /^(?:```|~~~)[\w-]*(?=[ \t]*\r?$)/gm;
/** In indentation, or after a key's colon. */
const NO_BREAK_SPACES = /^[ -]*\u00A0[ \u00A0]*(?=\S)|(?<=^[ \u00A0-]{0,200}[\w$]{1,100}:)\u00A0/gm;
const NO_BREAK_MESSAGE = 'A no-break space (U+00A0) stands where YAML needs an ordinary one.';
const LINE_VALUE = /^(\s*(?:- +)*(?:[\w$.-]+|"[^"]*"|'[^']*'): +|\s*(?:- +)+)(\S.*)$/;

const blank = (text: string): string => ' '.repeat(text.length);

function paint(text: string, { start, end }: Range, cover: (part: string) => string): string {
  return text.slice(0, start) + cover(text.slice(start, end)) + text.slice(end);
}

function problem(kind: ProblemKind, { start, end }: Range, message: string, doubt: Doubt): RawProblem {
  return { kind, start, end, message, doubt, parses: false };
}

function rangesOf(text: string, pattern: RegExp): Range[] {
  return [...text.matchAll(pattern)].map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

/** A no-break space often parses, as the first letter of a key, so it is sought without an error. */
export function noBreakSpaceMask(text: string, reading: Reading): Mask | undefined {
  if (!text.includes('\u00A0')) return undefined;
  let misread = reading.errors.length > 0;
  visit(reading.contents, {
    Scalar(_, scalar) {
      misread ||= scalar.type === 'PLAIN' && /^(?:-|[\w$]+:)?\u00A0/.test(scalar.source ?? '');
    },
  });
  const spaces = misread ? rangesOf(text, NO_BREAK_SPACES) : [];
  if (spaces.length === 0) return undefined;
  return {
    text: text.replace(NO_BREAK_SPACES, (found) => found.replaceAll('\u00A0', ' ')),
    problems: spaces.map((range) => problem('no-break-space', range, NO_BREAK_MESSAGE, 'none')),
    clearsUpTo: lineEnd(text, spaces.at(-1)?.end ?? 0),
  };
}

/** The guesses at a reading's first error, likeliest first. */
export function masksFor(text: string, reading: Reading): Mask[] {
  const [error] = reading.errors;
  if (!error) return [];
  const offset = Math.min(error.pos[0], text.length);
  const line = { start: lineStart(text, offset), end: lineEnd(text, offset) };
  const below = { start: nextLineStart(text, offset), end: lineEnd(text, nextLineStart(text, offset)) };
  const open = unclosedNode(reading, error);
  const masks = [fenceMask(text), indentMask(text, line), indentMask(text, below)];
  if (open) {
    // yaml's own recovery from an unclosed bracket keeps more than a mask would.
    masks.push(
      joinedLinesMask(text, open),
      text[open] === '[' || text[open] === '{' ? undefined : quoteMask(text, open),
    );
  } else if (!insideFlow(reading, line.start)) {
    masks.push(valueMask(text, line, error), lineMask(text, line, error), lineMask(text, below, error));
  }
  return masks.filter((mask) => mask !== undefined);
}

function fenceMask(text: string): Mask | undefined {
  const fences = rangesOf(text, FENCE);
  const problems = fences.map((range) => problem('markdown-fence', range, 'A Markdown fence is not YAML.', 'none'));
  return fences[0] && { text: text.replace(FENCE, blank), problems, clearsUpTo: fences[0].end };
}

export function indentProblem(text: string, line: Range): RawProblem | undefined {
  const indent = /^ *[\t\u00A0][ \t\u00A0]*(?=\S)/.exec(text.slice(line.start, line.end))?.[0];
  if (indent === undefined) return undefined;
  const at = { start: line.start, end: line.start + indent.length };
  return indent.includes('\t')
    ? problem('tab-indent', at, 'Tabs are not allowed as indentation.', 'nearby')
    : problem('no-break-space', at, NO_BREAK_MESSAGE, 'nearby');
}

/** How deep such a line was meant to be is not known, so it is left out. */
function indentMask(text: string, line: Range): Mask | undefined {
  const cause = indentProblem(text, line);
  return cause && { text: paint(text, line, blank), problems: [cause], clearsUpTo: EVERYTHING };
}

/** Where the quoted scalar or flow collection starts that yaml gave up on. */
function unclosedNode(reading: Reading, error: YAMLError): number | undefined {
  if (!/^Missing closing|must be sufficiently indented|must end with/.test(error.message)) return undefined;
  return lastNodeFrom(
    reading,
    error.pos[0],
    (node) => isFlow(node) || isQuoted(node),
    error.code === 'BAD_INDENT',
  )?.[0];
}

function insideFlow(reading: Reading, offset: number): boolean {
  const range = lastNodeFrom(reading, offset - 1, isFlow, true);
  return offset < (range?.[1] ?? 0);
}

const isFlow = (node: Node): boolean => isCollection(node) && node.flow === true;
const isQuoted = (node: Node): boolean => isScalar(node) && node.type?.startsWith('QUOTE') === true;

function lastNodeFrom(
  reading: Reading,
  offset: number,
  wanted: (node: Node) => boolean,
  outermost: boolean,
): Node['range'] {
  let found: Node['range'];
  visit(reading.contents, {
    Node(_, node) {
      if (!node.range || node.range[0] > offset || !wanted(node)) return undefined;
      found = node.range;
      return outermost ? visit.SKIP : undefined;
    },
  });
  return found;
}

/** PyYAML reads on to the closing quote or bracket, however little the lines before it are indented. */
function joinedLinesMask(text: string, start: number): Mask | undefined {
  const token = /"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|(?<=\s)#.*|[[\]{}]|[^\s[\]{},:]+/g;
  token.lastIndex = start;
  let joined = text;
  let depth = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const range = { start: match.index, end: token.lastIndex };
    if (match[0].startsWith('#')) joined = paint(joined, range, blank);
    if (match[0] === '[' || match[0] === '{') depth++;
    if (match[0] === ']' || match[0] === '}') depth--;
    if (depth > 0) continue;
    const at = { start, end: lineEnd(text, start) };
    const problems = [
      problem('under-indented', at, 'This value goes on in a line that is not indented enough.', 'none'),
    ];
    joined = paint(joined, { start, end: range.end }, (part) => part.replace(/[\r\n]/g, ' '));
    return range.end > at.end ? { text: joined, problems, clearsUpTo: EVERYTHING } : undefined;
  }
  return undefined;
}

/** Without its opening quote a value still reads as the name that it is about to be. */
function quoteMask(text: string, start: number): Mask {
  const at = { start, end: lineEnd(text, start) };
  const problems = [
    problem('unclosed-quote', at, `The ${text.charAt(start)} that opens this value is never closed.`, 'nearby'),
  ];
  const plain = (part: string): string => ` ${part.slice(1).replace(/^\W|:(?= |$)/g, '_')}`;
  return { text: paint(text, at, plain), problems, clearsUpTo: at.end };
}

/** The tree takes a plain scalar's text from the original, so this reads the value as if it were quoted. */
function valueMask(text: string, line: Range, error: YAMLError): Mask | undefined {
  const [, lead, rest] = LINE_VALUE.exec(text.slice(line.start, line.end)) ?? [];
  if (lead === undefined || rest === undefined) return undefined;
  const value = rest.replace(/\s+#.*$/, '').trimEnd();
  const at = { start: line.start + lead.length, end: line.start + lead.length + value.length };
  const masked = paint(text, at, (part) => 'x'.repeat(part.length));
  // Building the tree reports these two, whether they parse or not.
  if (/^\{\{|^[“‘].*[”’]$/.test(value)) return { text: masked, problems: [], clearsUpTo: line.end };
  const cause = /^["'[{|>&!*]/.test(value)
    ? problem('invalid', at, `${error.message}.`, 'nearby')
    : problem('needs-quotes', at, 'YAML cannot read this value without quotes.', 'nearby');
  return { text: masked, problems: [cause], clearsUpTo: line.end };
}

function lineMask(text: string, line: Range, error: YAMLError): Mask | undefined {
  const content = text.slice(line.start, line.end);
  const lead = /^ *(?:- +)*/.exec(content)?.[0] ?? '';
  if (lead.length === content.length) return undefined;
  const at = { start: line.start + lead.length, end: line.end };
  const problems = [problem('invalid', at, `${error.message}.`, 'nearby')];
  return { text: paint(text, at, blank), problems, clearsUpTo: EVERYTHING };
}
