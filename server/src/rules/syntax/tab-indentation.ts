import { SyntaxDocument } from '../../syntax/document';
import { applyEdits, type TextEdit } from '../../syntax/edit/text-edit';
import { lineStart } from '../../syntax/lines';
import { startOf } from '../../syntax/tree';
import { unsafeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { goalExample } from '../example';
import { problemsOf, REFUSED } from './problems';

const TABBED_INDENT = /^ *\t[ \t]*(?=\S)/gm;
const TAB_WIDTHS = [2, 4, 8];

export const tabIndentation: Rule = {
  id: 'tab-indentation',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'A line is indented with a tab.',
  explanation:
    'YAML takes its structure from spaces only. The fix has to guess how wide a tab was meant to be, so it is unsafe.',
  consequence: REFUSED,
  example: goalExample('«\t»goal: Sort the new tickets.', '    goal: Sort the new tickets.'),
  file(file, { report }) {
    const [first, ...others] = problemsOf(file, 'tab-indent');
    if (!first) return;
    const { text } = file.document;
    report({
      at: first.at,
      message: 'This line is indented with a tab.',
      suggestion: 'Indent with spaces.',
      related: others.map(({ at }) => ({ at, message: 'So is this one.' })),
      fixes() {
        const lines = [first, ...others].map(({ at }) => lineStart(text, startOf(at)));
        const guesses = [alignedWithLineAbove(text, lines), ...TAB_WIDTHS.map((width) => expanded(text, width))];
        const cure = guesses.find((edits) =>
          new SyntaxDocument(applyEdits(text, edits)).problems.every(({ doubt }) => doubt === 'none'),
        );
        return [unsafeFix('Indent with spaces', cure)];
      },
    });
  },
};

function expanded(text: string, width: number): TextEdit[] {
  return [...text.matchAll(TABBED_INDENT)].map(({ 0: indent, index }) => {
    return { start: index, end: index + indent.length, text: indent.replaceAll('\t', ' '.repeat(width)) };
  });
}

function alignedWithLineAbove(text: string, lines: readonly number[]): TextEdit[] {
  return expanded(text, 1).flatMap((edit) => {
    if (!lines.includes(edit.start)) return [];
    const above = text.slice(lineStart(text, Math.max(0, edit.start - 1)), edit.start);
    return [{ ...edit, text: ' '.repeat(Math.max(0, above.search(/[^ -]/))) }];
  });
}
