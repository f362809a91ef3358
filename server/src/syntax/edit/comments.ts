import { lastAtOrBefore } from '../../base/search';
import { lineStart, nextLineStart, startsLine, trimmedEnd } from '../lines';
import { type Comment, endOf, type Source, startOf } from '../tree';
import type { TextEdit } from './text-edit';

/** The comments that start at or after `start`, and before `end`. */
export function commentsWithin(source: Source, start: number, end: number): readonly Comment[] {
  const comments = source.comments();
  return comments.slice(
    lastAtOrBefore(comments, start - 1, startOf) + 1,
    lastAtOrBefore(comments, end - 1, startOf) + 1,
  );
}

/** Removes a comment from the offset `from` on, and its line too where nothing else stands on it. */
export function removeComment(comment: Comment, from = startOf(comment)): TextEdit {
  const { text } = comment.item.source;
  if (startsLine(text, from)) return { start: lineStart(text, from), end: nextLineStart(text, from), text: '' };
  return { start: trimmedEnd(text, 0, from), end: endOf(comment), text: '' };
}
