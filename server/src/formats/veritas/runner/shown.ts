import { clip } from '../../../workflow/wording';

const LONGEST_SHOWN = 200;
/** How much of a step's output a view of its run holds. */
export const LONGEST_OUTPUT_SHOWN = 20_000;

/** A value as a message quotes it: short JSON, so that text, numbers and `null` can be told apart. */
export function shown(value: unknown): string {
  return value === undefined ? 'missing' : clip(JSON.stringify(value), LONGEST_SHOWN);
}
