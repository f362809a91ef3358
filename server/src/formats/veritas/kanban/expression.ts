import { joinOutcomes } from '../reading/outcomes';
import type { Extent } from '../runner/path';

export interface Piece extends Extent {
  readonly text: string;
}

/** A path, alone or compared with a literal. Whatever else is written there is still taken for one. */
export interface Test extends Piece {
  readonly kind: 'test';
  readonly left: Piece;
  readonly right: Piece | undefined;
}

export interface Junction extends Piece {
  readonly kind: 'and' | 'or';
  readonly parts: readonly Expression[];
}

export type Expression = Test | Junction;

const OPERATOR_OR_QUOTE = /(?<!\s)\s+(and|or)\s+|["']/gi;
/** Each level takes another spelling of an operator, so no real condition comes near this. */
const MAX_NESTING = 100;

/** Reads a `condition` or an `over` as Veritas Kanban does. It never fails, since the server's reading never does. */
export function parseExpression(source: string): Expression {
  return parse({ text: source, start: 0, end: source.length }, 0);
}

function parse(written: Piece, depth: number): Expression {
  const piece = unbraced(written);
  const operator = depth < MAX_NESTING ? firstOperator(piece.text) : undefined;
  if (operator === undefined) return testOf(piece);
  let offset = 0;
  // The split is blind to quotes, though the search for the operator is not.
  const parts = piece.text.split(operator).map(({ length }) => {
    const part = slice(piece, offset, offset + length);
    offset += length + operator.length;
    return parse(part, depth + 1);
  });
  return { ...piece, kind: /and/i.test(operator) ? 'and' : 'or', parts };
}

/** The first one with an even number of quote marks after it, with the white space around it. */
function firstOperator(text: string): string | undefined {
  let quotesAfter = text.match(/["']/g)?.length ?? 0;
  for (const [token, word] of text.matchAll(OPERATOR_OR_QUOTE)) {
    if (word === undefined) quotesAfter--;
    else if (quotesAfter % 2 === 0) return token;
  }
  return undefined;
}

function testOf(piece: Piece): Test {
  const at = piece.text.indexOf('==');
  if (at < 0) return { ...piece, kind: 'test', left: piece, right: undefined };
  return { ...piece, kind: 'test', left: trimmed(slice(piece, 0, at)), right: trimmed(slice(piece, at + 2)) };
}

function slice({ text, start }: Piece, from: number, to = text.length): Piece {
  return { text: text.slice(from, to), start: start + from, end: start + to };
}

function trimmed(piece: Piece): Piece {
  const from = piece.text.length - piece.text.trimStart().length;
  return slice(piece, from, from + piece.text.trim().length);
}

function unbraced(written: Piece): Piece {
  const piece = trimmed(written);
  const { text } = piece;
  return trimmed(slice(piece, text.startsWith('{{') ? 2 : 0, text.length - (text.endsWith('}}') ? 2 : 0)));
}

export const unquoted = (literal: string): string => literal.replace(/^["']|["']$/g, '');

export const testsOf = (expression: Expression): Test[] =>
  expression.kind === 'test' ? [expression] : expression.parts.flatMap(testsOf);

/** Inside `and` and `or`, nothing else counts as true. */
export const countsAsTrue = (value: unknown): boolean => value === true || value === 'true';

/** Every result that an expression can have, given every value that the left side of each test can have. */
export function resultsOf(expression: Expression, valuesOf: (test: Test) => readonly unknown[]): readonly unknown[] {
  if (expression.kind === 'test') {
    const { right } = expression;
    const values = valuesOf(expression);
    return right ? values.map((value) => String(value) === unquoted(right.text)) : values;
  }
  const parts = expression.parts.map((part) => resultsOf(part, valuesOf).map(countsAsTrue));
  return joinOutcomes(expression.kind, parts);
}
