import { printParseErrorCode, visit } from 'jsonc-parser';
import type { SyntaxDocument } from '../../syntax/document';
import type { ProblemKind } from '../../syntax/problem';
import type { Facts } from '../../workflow/facts';

export interface JsonError {
  readonly code: ReturnType<typeof printParseErrorCode>;
  readonly start: number;
  readonly end: number;
}

/** Their rules cannot be silenced, and what they say holds for JSON too. */
const NAMED_ELSEWHERE: readonly ProblemKind[] = ['markdown-fence', 'no-break-space'];

/** Where a JSON reader stops in a `.json` file, unless another rule names the cause. */
export function jsonErrorOf({ text, problems, isRefused }: SyntaxDocument, { isJson }: Facts): JsonError | undefined {
  if (!isJson || isRefused || problems.some(({ kind }) => NAMED_ELSEWHERE.includes(kind))) return undefined;
  return firstJsonError(text);
}

export function firstJsonError(text: string): JsonError | undefined {
  let first: JsonError | undefined;
  try {
    visit(
      text.replace(/^\uFEFF/, ' '),
      {
        onError(code, start, length) {
          first = { code: printParseErrorCode(code), start, end: start + length };
          // Past an error the reader may recurse into brackets that the limit on nesting never counted.
          throw new SyntaxError(first.code);
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (!first) throw error;
  }
  return first;
}
