import { TOO_DEEP } from '../limits';
import { lineEnd, lineStart, nextLineStart, trimmedEnd } from '../lines';
import type { RawProblem } from '../problem';
import type { Mask } from './mask';
import { indentProblem, masksFor } from './masks';
import { type Reading, readYaml } from './read-yaml';
import { SLIP_MASKS } from './slip-masks';

export interface Recovery {
  /** The reading of `masked`. */
  readonly reading: Reading;
  /** The text with its faults painted over. It has the same length, so every offset holds for both. */
  readonly masked: string;
  readonly problems: readonly RawProblem[];
}

/** Bounds the characters parsed again in search of a repair, and so the cost of any broken text. */
const RETRY_BUDGET = 600_000;
const MOST_REPAIRS = 6;

/** Reads text that may be broken, losing as little as it can. The result depends on the text alone. */
export function readWithRecovery(text: string): Recovery {
  let masked = text;
  let reading = readYaml(text);
  let budget = RETRY_BUDGET;
  const problems: RawProblem[] = [];

  const adopt = (mask: Mask): boolean => {
    const retried = readYaml(mask.text);
    if ((retried.errors[0]?.pos[0] ?? Infinity) <= mask.clearsUpTo) return false;
    [masked, reading] = [mask.text, retried];
    problems.push(...mask.problems);
    return true;
  };

  for (const maskOf of SLIP_MASKS) {
    const mask = maskOf(masked, reading);
    if (mask) adopt(mask);
  }
  const isAffordable = (): boolean => (budget -= text.length) >= 0;
  for (let repairs = 0; repairs < MOST_REPAIRS && reading.errors.length > 0; repairs++) {
    if (!masksFor(masked, reading).some((mask) => isAffordable() && adopt(mask))) break;
  }
  problems.push(...remainingProblems(text, reading));
  return { reading, masked, problems };
}

function remainingProblems(text: string, { errors, secondDocumentAt, tooDeepAt }: Reading): RawProblem[] {
  const problems: RawProblem[] = [];
  const [error] = errors;
  if (tooDeepAt !== undefined) problems.push(depthProblem(text, tooDeepAt));
  if (error) {
    // The later errors are nearly always echoes of the first.
    const doubt = errors.length > 1 ? 'everything' : 'nearby';
    const kind = error.code === 'TAB_AS_INDENT' ? 'tab-indent' : 'invalid';
    const offset = Math.min(error.pos[0], text.length);
    // yaml often blames the line above a tab.
    const cause = indentProblemAt(text, offset) ?? indentProblemAt(text, nextLineStart(text, offset));
    problems.push({
      ...(cause ?? { kind, ...visibleRange(text, error.pos), message: `${error.message}.` }),
      doubt,
      parses: false,
    });
  }
  if (secondDocumentAt !== undefined) {
    const message = 'A second YAML document starts here.';
    const range = visibleRange(text, [secondDocumentAt, text.length]);
    problems.push({ kind: 'second-document', ...range, message, doubt: 'none', parses: false });
  }
  return problems;
}

function indentProblemAt(text: string, offset: number): RawProblem | undefined {
  return indentProblem(text, { start: lineStart(text, offset), end: lineEnd(text, offset) });
}

/** yaml nests each item of a tab-indented list inside the one above, so the depth may be an echo. JSON may have tabs. */
function depthProblem(text: string, offset: number): RawProblem {
  const firstTab = /^\s*[[{]/.test(text) ? -1 : text.search(/^\t+- /m);
  const cause = 0 <= firstTab && firstTab < offset ? indentProblemAt(text, text.search(/^\t+\S/m)) : undefined;
  const limit = { kind: 'limit', start: offset, end: offset + 1, message: TOO_DEEP } as const;
  return { ...(cause ?? limit), doubt: 'everything', parses: false };
}

/** At most one line. An error at a line's end, or past the text, is marked on the last line with something on it. */
function visibleRange(text: string, [from, to]: readonly [number, number]): { start: number; end: number } {
  const start = Math.min(from, text.length);
  const end = Math.min(Math.max(to, start + 1), lineEnd(text, start));
  if (end > start) return { start, end };
  const last = trimmedEnd(text, 0, start);
  return { start: Math.max(lineStart(text, last), last - 1), end: last };
}
