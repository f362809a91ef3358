import { type Fix, fixOf } from '../../../workflow/finding';
import { type Name, respell } from '../../../workflow/name';
import type { Spelling } from '../../../workflow/spelling';
import { didYouMean, quote } from '../../../workflow/wording';

export function spellingFix(name: Name, meant: Spelling | undefined): Fix | undefined {
  return meant && fixOf(`Change to ${quote(meant.word)}`, meant.certain, respell(name, meant.word));
}

export const spellingAdvice = (meant: Spelling | undefined): string | undefined => meant && didYouMean(meant.word);
