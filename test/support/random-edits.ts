import fc from 'fast-check';

// prettier-ignore
const SNIPPETS = [
  '"', "'", '-', '- ', '  - ', '\n', '\r\n', '  ', ' ', '\t', ':', ': ', '#', ' # note', '[', ']', '{', '}', ',', '|', '>',
  '&a ', '*a', '&base ', '*base', '<<: *base\n', '---\n', '...\n', '😀', '名', 'x', 'id', '5', '{{', '{{x}}', '\u00A0', '? ', '!x ',
  '\n  - id: extra\n', '\n    type: condition', '\nnodes:\n', '\n      - id: more\n', '```\n', '# flowvet: ignore[dead-end]\n',
];

export interface RandomEdit {
  place: number;
  /** Many faults need the start or the end of a line, which a uniform place seldom hits. */
  snap: 'none' | 'line-start' | 'line-end';
  deleted: number;
  inserted: string;
  undo: boolean;
}

export const randomEdits = fc.array<RandomEdit>(
  fc.record({
    place: fc.noBias(fc.integer({ min: 0, max: 1_000_000 })),
    snap: fc.constantFrom('none', 'none', 'line-start', 'line-end'),
    deleted: fc.constantFrom(0, 0, 0, 0, 1, 1, 2, 7, 40, 120),
    inserted: fc.constantFrom('', '', 'x', 'x', ...SNIPPETS),
    undo: fc.boolean(),
  }),
  { minLength: 1, maxLength: 8 },
);

/** Each version that a run of edits takes a text through. */
export function versions(text: string, edits: readonly RandomEdit[]): string[] {
  let current = text;
  return edits.flatMap(({ place, snap, deleted, inserted, undo }) => {
    let at = place % (current.length + 1);
    if (snap !== 'none') at = Math.max(0, current.lastIndexOf('\n', at) + (snap === 'line-start' ? 1 : 0));
    const edited = current.slice(0, at) + inserted + current.slice(at + deleted);
    if (undo) return [edited, current];
    current = edited;
    return [edited];
  });
}
