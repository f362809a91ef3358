import { type Range, TextDocument } from 'vscode-languageserver-textdocument';
import { endOf, type Span, startOf } from '../syntax/tree';

export type RangeOf = (span: Span) => Range;

export const FIRST_LINE: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** The text's lines are counted on first use. */
export function rangesIn(text: string): RangeOf {
  const lines = TextDocument.create('', '', 0, text);
  return (span) => ({ start: lines.positionAt(startOf(span)), end: lines.positionAt(endOf(span)) });
}

/** As people count. */
export const lineOf = ({ start }: Range): number => start.line + 1;
