import { diffArrays } from 'diff';
import { editsBetween } from '../../syntax/edit/edits-between';
import { applyEdits, type TextEdit } from '../../syntax/edit/text-edit';

/** Past this many differing pieces, the search for the shortest diff takes seconds, and one hunk stands for all. */
const MAX_EDIT_LENGTH = 4000;

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+|\r\n| +|[^]/gu) ?? [];
}

/** As fine as words, so that two changes to one line stay apart. */
export function wordHunks(before: string, after: string): TextEdit[] {
  return editsBetween(before, after).flatMap(({ start, end, text }) =>
    hunksBetween(wordsOf(before.slice(start, end)), wordsOf(text), start),
  );
}

function hunksBetween(before: string[], after: string[], offset: number): TextEdit[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return [{ start: offset, end: offset + before.join('').length, text: after.join('') }];
  const hunks: TextEdit[] = [];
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

/** Both sets of changes to `base`, or `undefined` where they touch the same words. */
export function combine(base: string, ours: string, theirs: string): string | undefined {
  const all = [...wordHunks(base, ours), ...wordHunks(base, theirs)];
  const hunks: TextEdit[] = [];
  for (const hunk of all.sort((left, right) => left.start - right.start || left.end - right.end)) {
    const last = hunks.at(-1);
    if (last?.start === hunk.start && last.end === hunk.end && last.text === hunk.text) continue;
    if (last && hunk.start <= last.end) return undefined;
    hunks.push(hunk);
  }
  return applyEdits(base, hunks);
}
