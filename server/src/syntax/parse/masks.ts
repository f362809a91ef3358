import { isCollection, isScalar, type Node, visit, type YAMLError } from 'yaml';
import { lineEnd, lineStart, nextLineStart } from '../lines';
import type { RawProblem } from '../problem';
import { ALIAS_MESSAGE, blank, EVERYTHING, type Mask, paint, problem } from './mask';
import type { Range, Reading } from './read-yaml';
import { NO_BREAK_MESSAGE } from './slip-masks';
import { mayClose } from './wrapped-quotes';

const LINE_VALUE = /^(\s*(?:- +)*(?:[\w$.-]+|"[^"]*"|'[^']*'): +|\s*(?:- +)+)(\S.*)$/;

/** The guesses at a reading's first error, likeliest first. */
export function masksFor(text: string, reading: Reading): Mask[] {
  const [error] = reading.errors;
  if (!error) return [];
  const offset = Math.min(error.pos[0], text.length);
  const line = { start: lineStart(text, offset), end: lineEnd(text, offset) };
  const below = { start: nextLineStart(text, offset), end: lineEnd(text, nextLineStart(text, offset)) };
  const open = unclosedNode(reading, error);
  const masks = [indentMask(text, line), indentMask(text, below)];
  if (open && (text[open] === '[' || text[open] === '{')) {
    // yaml's own recovery from an unclosed bracket keeps more than a mask would.
    masks.push(joinedLinesMask(text, open));
  } else if (open) {
    // Inside quotes, PyYAML takes a tab for any other white space.
    masks.unshift(joinedLinesMask(text, open));
    masks.push(quoteMask(text, open));
  } else if (!insideFlow(reading, line.start) && !insideFlowRoot(reading, offset)) {
    masks.push(
      globKeyMask(text, line),
      valueMask(text, line, error),
      lineMask(text, line, error),
      lineMask(text, below, error),
    );
  }
  return masks.filter((mask) => mask !== undefined);
}

export function indentProblem(text: string, line: Range): RawProblem | undefined {
  const indent = /^ *(?:- *)?[\t\u00A0][ \t\u00A0]*(?=\S)/.exec(text.slice(line.start, line.end))?.[0];
  if (indent === undefined) return undefined;
  const at = { start: line.start, end: line.start + indent.length };
  return indent.includes('\t')
    ? problem('tab-indent', at, 'Tabs are not allowed as indentation.', 'nearby')
    : problem('no-break-space', at, NO_BREAK_MESSAGE, 'nearby');
}

/** How deep such a line was meant to be is not known, so it is left out, unless its dash tells. */
function indentMask(text: string, line: Range): Mask | undefined {
  const cause = indentProblem(text, line);
  const cover = (part: string): string =>
    /^ *-/.test(part) ? part.replace(/-\s+/, (dash) => '-'.padEnd(dash.length)) : blank(part);
  return cause && { text: paint(text, line, cover), problems: [cause], clearsUpTo: EVERYTHING };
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

/** Painting over the first line of such a text, which may be its only one, would lose all of it. */
function insideFlowRoot({ contents }: Reading, offset: number): boolean {
  return contents !== null && isFlow(contents) && contents.range[0] < offset && offset < contents.range[1];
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
    // A quote that ends its value well is no broad guess, so the text may hold more such values.
    const clearsUpTo = mayClose(text.slice(start)) ? lineEnd(text, range.end) : EVERYTHING;
    return range.end > at.end ? { text: joined, problems, clearsUpTo } : undefined;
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
  const value = rest.replace(/\s#.*$/, '').trimEnd();
  const at = { start: line.start + lead.length, end: line.start + lead.length + value.length };
  const masked = paint(text, at, (part) => 'x'.repeat(part.length));
  // Building the tree reports these two, whether they parse or not.
  if (/^\{\{|^[“‘].*[”’]$/.test(value)) return { text: masked, problems: [], clearsUpTo: line.end };
  const isBracketedStart = /^(?:\{[^{}]*\}|\[[^[\]]*\]) +\w/.test(value);
  const isGlob = /^[!*]\S+$/.test(value) && /[*./]/.test(value.slice(1));
  const cause =
    /^["'[{|>&!*]/.test(value) && !isBracketedStart && !isGlob
      ? problem('invalid', at, `${error.message}.`, 'nearby')
      : problem('needs-quotes', at, 'YAML cannot read this value without quotes.', 'nearby');
  return { text: masked, problems: [cause], clearsUpTo: line.end };
}

function globKeyMask(text: string, line: Range): Mask | undefined {
  const [, indent, glob] = /^( *)(\*\S*):\s/.exec(text.slice(line.start, line.end)) ?? [];
  if (indent === undefined || glob === undefined || !/^\*.*[*./]/.test(glob)) return undefined;
  const at = { start: line.start + indent.length, end: line.start + indent.length + glob.length };
  const problems = [problem('needs-quotes', at, ALIAS_MESSAGE, 'nearby')];
  return { text: paint(text, at, (part) => 'x'.repeat(part.length)), problems, clearsUpTo: line.end };
}

function lineMask(text: string, line: Range, error: YAMLError): Mask | undefined {
  const content = text.slice(line.start, line.end);
  const lead = /^ *(?:- +)*/.exec(content)?.[0] ?? '';
  if (lead.length === content.length) return undefined;
  const at = { start: line.start + lead.length, end: line.end };
  const problems = [problem('invalid', at, `${error.message}.`, 'nearby')];
  return { text: paint(text, at, blank), problems, clearsUpTo: EVERYTHING };
}
