import { LIMITS, passedLimit, TOO_LARGE } from '../limits';
import type { SyntaxProblem } from '../problem';
import { skim } from '../skim/skim';
import { markOf, type Span, type SyntaxItem } from '../tree';
import { blockAmidProse } from './fences';
import type { Frame } from './frame';

/** Parsing this much takes a third of a second at worst. A shorter text needs no skimming. */
export const LONG_TEXT = 100_000;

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

/** Finds a limit that a long text passes, without the seconds and gigabytes that parsing it may take. */
export function skimmedLimit(whole: SyntaxItem): SyntaxProblem | undefined {
  if (whole.source.text.length < LONG_TEXT) return undefined;
  const { extent, lastToken } = skim(whole.source.text);
  const message = passedLimit(extent);
  return message === undefined ? undefined : refusal('limit', { item: whole, ...lastToken }, message);
}

/** Depth and alias expansion add up across items, so only the whole tree can be judged. */
export function exceededLimit(frame: Frame): SyntaxProblem | undefined {
  const ofFrame = passedLimit(frame);
  if (ofFrame) return refusal('limit', { item: frame, start: 0, end: Math.min(1, frame.length) }, ofFrame);
  let { aliasWeight } = frame;
  for (const list of frame.lists) {
    for (const item of list.items) {
      aliasWeight += item.aliasWeight;
      const message = passedLimit({ aliasWeight, depth: list.depth + item.depth });
      if (message) return refusal('limit', markOf(item.element), message);
    }
  }
  return undefined;
}
