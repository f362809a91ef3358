import type { Fields } from '../../../syntax/fields';

export const MOST_RETRIES = 3;
const WORKSPACE_RETRIES = 1;

const NEEDS_REVIEW =
  /\b(?:policy|sandbox|permission|approval|unauthorized|forbidden|denied|budget|invalid (?:request|config|schema)|validation failed|malformed)\b/i;
const RETRYABLE = /\b(?:429|rate limit|timeout|timed out|verification|tests? failed)\b/i;

/** The server classes a failure by the words of its error text, which may hold the author's own. */
export type FailureClass =
  { readonly kind: 'review' | 'retryable'; readonly word: string } | { readonly kind: 'other' };

export function classOf(errorText: string): FailureClass {
  const [review] = NEEDS_REVIEW.exec(errorText) ?? [];
  if (review) return { kind: 'review', word: review };
  const [retryable] = RETRYABLE.exec(errorText) ?? [];
  return retryable ? { kind: 'retryable', word: retryable } : { kind: 'other' };
}

/** The author's words in the error of a false gate. */
export function gateErrorText(gate: Fields): string {
  const [id, onFalse] = [gate.scalar('id')?.text ?? '', gate.map('on_false')];
  if (onFalse.string('escalate_to') === 'human') return onFalse.string('escalate_message') ?? id;
  return `${id} ${gate.string('condition') ?? ''}`;
}

export const reroutes = (onFail: Fields): boolean => Boolean(onFail.value('retry_step'));

/** The map whose `escalate_to` has the last word. */
export const lastResortOf = (onFail: Fields): Fields => (reroutes(onFail) ? onFail.map('on_exhausted') : onFail);

export type Ending = 'blocks' | 'skips' | 'fails';

/** What becomes of a step that keeps failing with this error. */
export function endingOf(onFail: Fields, errorText: string): Ending {
  if (classOf(errorText).kind === 'review') return onFail.string('escalate_to') === 'skip' ? 'skips' : 'blocks';
  const target = lastResortOf(onFail).string('escalate_to');
  if (target === 'human') return 'blocks';
  return target === 'skip' ? 'skips' : 'fails';
}

/** The retries that a transient error gets. */
export function retriesOf(onFail: Fields): number {
  return Math.min(onFail.number('retry') ?? (reroutes(onFail) ? 0 : WORKSPACE_RETRIES), MOST_RETRIES);
}
