import { LIMITS, type SyntaxProblem, TOO_DEEP, TOO_LARGE, TOO_MANY_ALIASES } from '../problem';
import { markOf, type Span, type SyntaxItem } from '../tree';
import { blockAmidProse } from './fences';
import type { Frame } from './frame';
import { tooManyBrackets } from './skim';

/** Why a text is not worth parsing at all, if there is a reason. */
export function refusalOfText(whole: SyntaxItem): SyntaxProblem | undefined {
  if (exceedsFileLimit(whole.source.text)) return refusal('limit', { item: whole, start: 0, end: 1 }, TOO_LARGE);
  return loneCarriageReturns(whole) ?? conflictMarkers(whole) ?? pastedAnswer(whole);
}

function exceedsFileLimit(text: string): boolean {
  // A UTF-16 unit is at most three bytes of UTF-8, so most texts need no encoding to tell.
  if (text.length * 3 <= LIMITS.fileBytes) return false;
  return text.length > LIMITS.fileBytes || new TextEncoder().encode(text).length > LIMITS.fileBytes;
}

function refusal(kind: SyntaxProblem['kind'], at: Span, message: string): SyntaxProblem {
  return { kind, at, message, doubt: 'everything', parses: false };
}

/** The two sides of a merge are no one workflow, so nothing else about the file is worth saying. */
function conflictMarkers(whole: SyntaxItem): SyntaxProblem | undefined {
  const { text } = whole.source;
  // Whoever merges by hand may leave one of them behind.
  const mayHold = text.includes('<<<<<<<') || text.includes('>>>>>>>');
  const marker = mayHold ? /^[<>]{7}(?: .*)?$/m.exec(text) : null;
  if (!marker) return undefined;
  const at = { item: whole, start: marker.index, end: marker.index + marker[0].length };
  return refusal('conflict-markers', at, 'The file holds the markers of an unfinished git merge.');
}

function pastedAnswer(whole: SyntaxItem): SyntaxProblem | undefined {
  const [opening] = blockAmidProse(whole.source.text) ?? [];
  const message = 'The workflow is inside a Markdown fence, with other text around it.';
  return opening && refusal('markdown-fence', { item: whole, ...opening }, message);
}

/** The first line's end stands for all. */
function loneCarriageReturns(whole: SyntaxItem): SyntaxProblem | undefined {
  const end = /^[^\r\n]*(?=\r[^\n])/.exec(whole.source.text)?.[0].length;
  const message = 'The lines end in a lone carriage return. Save the file with LF or CRLF line ends.';
  return end === undefined ? undefined : refusal('invalid', { item: whole, start: 0, end }, message);
}

export function bracketRefusal(whole: SyntaxItem): SyntaxProblem | undefined {
  const start = tooManyBrackets(whole.source.text);
  return start === undefined ? undefined : refusal('limit', { item: whole, start, end: start + 1 }, TOO_DEEP);
}

/** Depth and alias expansion add up across items, so only the whole tree can be judged. */
export function exceededLimit(frame: Frame): SyntaxProblem | undefined {
  const top = { item: frame, start: 0, end: Math.min(1, frame.length) };
  let aliasWeight = frame.aliasWeight;
  if (aliasWeight > LIMITS.aliasedValues) return refusal('limit', top, TOO_MANY_ALIASES);
  if (frame.depth > LIMITS.depth) return refusal('limit', top, TOO_DEEP);
  for (const list of frame.lists) {
    for (const item of list.items) {
      aliasWeight += item.aliasWeight;
      if (aliasWeight > LIMITS.aliasedValues) return refusal('limit', markOf(item.element), TOO_MANY_ALIASES);
      if (list.depth + item.depth > LIMITS.depth) return refusal('limit', markOf(item.element), TOO_DEEP);
    }
  }
  return undefined;
}
