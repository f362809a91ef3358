import { diffArrays } from 'diff';

/** Replaces the text between two offsets. */
export interface Hunk {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Past this many differing pieces, the search for the shortest diff takes seconds, and one hunk stands for all. */
const MAX_EDIT_LENGTH = 4000;

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+|\r\n| +|[^]/gu) ?? [];
}

export function lineHunks(before: string, after: string): Hunk[] {
  return hunksBetween(linesOf(before), linesOf(after), 0);
}

/** As fine as words, so that two changes to one line stay apart. */
export function wordHunks(before: string, after: string): Hunk[] {
  return lineHunks(before, after).flatMap(({ start, end, text }) =>
    hunksBetween(wordsOf(before.slice(start, end)), wordsOf(text), start),
  );
}

function hunksBetween(before: string[], after: string[], offset: number): Hunk[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return [{ start: offset, end: offset + before.join('').length, text: after.join('') }];
  const hunks: Hunk[] = [];
  let at = offset;
  for (const { value, added, removed } of parts) {
    const text = value.join('');
    const end = added ? at : at + text.length;
    if (added || removed) {
      const open = hunks.at(-1)?.end === at ? hunks.pop() : undefined;
      hunks.push({ start: open?.start ?? at, end, text: (open?.text ?? '') + (added ? text : '') });
    }
    at = end;
  }
  return hunks;
}

/** The hunks must be in order and must not overlap. */
export function applyHunks(text: string, hunks: readonly Hunk[]): string {
  const pieces = hunks.map((hunk, index) => text.slice(hunks[index - 1]?.end ?? 0, hunk.start) + hunk.text);
  return pieces.join('') + text.slice(hunks.at(-1)?.end ?? 0);
}

/** Both sets of changes to `base`, or `undefined` where they touch the same words. */
export function combine(base: string, ours: string, theirs: string): string | undefined {
  const all = [...wordHunks(base, ours), ...wordHunks(base, theirs)];
  const hunks: Hunk[] = [];
  for (const hunk of all.sort((left, right) => left.start - right.start || left.end - right.end)) {
    const last = hunks.at(-1);
    if (last?.start === hunk.start && last.end === hunk.end && last.text === hunk.text) continue;
    if (last && hunk.start <= last.end) return undefined;
    hunks.push(hunk);
  }
  return applyHunks(base, hunks);
}
