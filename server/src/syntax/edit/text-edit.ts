import { endOf, type Span, startOf } from '../tree';

/** Offsets are absolute, so an edit holds only for the version that it was made for. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The edits of one operation, or `undefined` where it cannot be done without harm. */
export type Edits = readonly TextEdit[] | undefined;

export const insertAt = (offset: number, text: string): TextEdit[] => [{ start: offset, end: offset, text }];
export const replaceSpan = (span: Span, text: string): TextEdit[] => [{ start: startOf(span), end: endOf(span), text }];

/** All of these operations or none. */
export function together(operations: readonly Edits[]): Edits {
  return operations.every((edits) => edits !== undefined) ? operations.flat() : undefined;
}

/** The edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces: string[] = [];
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(text.slice(copied, edit.start), edit.text);
    copied = Math.max(copied, edit.end);
  }
  return pieces.join('') + text.slice(copied);
}
