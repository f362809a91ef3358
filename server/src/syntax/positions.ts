import { type Position, type Range, TextDocument } from 'vscode-languageserver-textdocument';
import { endOf, type Span, startOf } from './tree';

/** A place in another file. Lines and columns count from 0. */
export interface Elsewhere {
  readonly path: string;
  readonly line: number;
  readonly character: number;
  readonly length: number;
}

/** Turns offsets into lines and UTF-16 columns, as the protocol counts them. */
export interface Lines {
  positionAt(offset: number): Position;
}

export const FIRST_LINE: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** The text's lines are counted on first use. */
export const linesOf = (text: string): TextDocument => TextDocument.create('', '', 0, text);

export function rangeOf(at: Span | Elsewhere, lines: Lines): Range {
  if ('item' in at) return { start: lines.positionAt(startOf(at)), end: lines.positionAt(endOf(at)) };
  const { line, character, length } = at;
  return { start: { line, character }, end: { line, character: character + length } };
}

/** From 1, as people count. */
export const lineOf = ({ start }: Range): number => start.line + 1;
