import { Composer, CST, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml';
import { LIMITS } from '../limits';

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Reading {
  readonly contents: ParsedNode | null;
  /** In the order of the text. */
  readonly errors: readonly YAMLError[];
  readonly comments: readonly (Range & { readonly text: string })[];
  readonly secondDocumentAt: number | undefined;
  /** Where reading stopped because the nesting passed the limit. */
  readonly tooDeepAt: number | undefined;
}

// Scalars stay raw, and duplicate keys are a rule's business: yaml's own search for them is quadratic.
const OPTIONS = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false, merge: false } as const;
/** The parser's stack also holds the document and the scalar being read. */
const STACK_LIMIT = LIMITS.depth + 3;

/** Reads the first document. yaml's composer recurses, so the nesting is bounded before it runs. */
export function readYaml(text: string): Reading {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const comments: Reading['comments'][number][] = [];
  let previous = '';
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme.startsWith('#') && previous !== CST.SCALAR) {
      const comment = lexeme.trimEnd();
      comments.push({ start: parser.offset, end: parser.offset + comment.length, text: comment });
    }
    previous = lexeme;
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > STACK_LIMIT) {
      return { contents: null, errors: [], comments, secondDocumentAt: undefined, tooDeepAt: parser.offset - 1 };
    }
  }
  tokens.push(...parser.end());

  // Each yaml error is an Error, and most of its cost is a stack trace that nobody reads.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const [first, second] = new Composer(OPTIONS).compose(tokens, true, text.length);
    const errors = first?.errors.sort((a, b) => a.pos[0] - b.pos[0]) ?? [];
    const secondDocumentAt = second?.range[0];
    return { contents: first?.contents ?? null, errors, comments, secondDocumentAt, tooDeepAt: undefined };
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
