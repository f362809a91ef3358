import { CST, Lexer } from 'yaml';

export interface Token {
  /** Only a plain scalar has the type `scalar`. */
  readonly type: CST.TokenType | null;
  readonly source: string;
  readonly start: number;
}

/** A text's tokens, without the bodies of block scalars. */
export function* tokensOf(text: string): Generator<Token> {
  let start = 0;
  let isScalar = false;
  let isBlock = false;
  for (const source of new Lexer().lex(text)) {
    const type: CST.TokenType | null = isScalar ? 'scalar' : CST.tokenType(source);
    // These lexemes announce what follows, and are not in the text.
    const isSignal: boolean = !isScalar && (type === 'scalar' || type === 'doc-mode' || type === 'flow-error-end');
    if (isScalar && isBlock) isBlock = false;
    else if (!isSignal) yield { type, source, start };
    isBlock ||= type === 'block-scalar-header';
    isScalar = isSignal && type === 'scalar';
    if (!isSignal) start += source.length;
  }
}
