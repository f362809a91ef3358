import { lastAtOrBefore } from '../search';
import { type Comment, type Source, startOf } from '../tree';

/** The comments that start at or after `start`, and before `end`. */
export function commentsWithin(source: Source, start: number, end: number): readonly Comment[] {
  const comments = source.comments();
  return comments.slice(
    lastAtOrBefore(comments, start - 1, startOf) + 1,
    lastAtOrBefore(comments, end - 1, startOf) + 1,
  );
}
