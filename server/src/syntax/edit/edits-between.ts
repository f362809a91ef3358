import { diffLines } from 'diff';
import type { TextEdit } from './text-edit';

/** Past this many changed lines, finding the smallest edits costs more than it saves. */
const MOST_CHANGES = 2000;

/** Edits that turn one text into another and leave the lines between them alone, so that cursors and folds stay. */
export function editsBetween(before: string, after: string): TextEdit[] {
  const changes = diffLines(before, after, { maxEditLength: MOST_CHANGES });
  if (!changes) return [{ start: 0, end: before.length, text: after }];
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of changes) {
    const end = added ? offset : offset + value.length;
    const open = edits.at(-1)?.end === offset && (added || removed) ? edits.pop() : undefined;
    if (added || removed)
      edits.push({ start: open?.start ?? offset, end, text: (open?.text ?? '') + (added ? value : '') });
    offset = end;
  }
  return edits;
}
