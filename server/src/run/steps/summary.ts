import { clip } from '../../workflow/wording';
import type { Run } from '../store/run';
import type { Part } from '../store/state';

/** Shared among the parts, each of which also has its whole reply in a file of its own. */
const MAX_SUMMARY_LENGTH = 10 * 1024 * 1024;

/** A part's reply, as the summary of its loop or parallel step holds it. */
export function summarized(run: Run, part: Part, parts: readonly Part[]): string | undefined {
  const text = run.output(part)?.text;
  return text && clip(text, Math.floor(MAX_SUMMARY_LENGTH / parts.length));
}

export function countOf(parts: readonly Part[], ...statuses: Part['status'][]): number {
  return parts.filter((part) => statuses.includes(part.status)).length;
}
