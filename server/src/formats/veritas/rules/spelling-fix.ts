import { type Fix, fixOf } from '../../../workflow/finding';
import { type Name, respell } from '../../../workflow/name';
import type { Spelling } from '../../../workflow/spelling';
import { quote } from '../../../workflow/wording';

export function spellingFix(name: Name, meant: Spelling | undefined): Fix | undefined {
  return meant && fixOf(`Change to ${quote(meant.word)}`, meant.certain, respell(name, meant.word));
}

export const didYouMean = (meant: Spelling | undefined): string | undefined =>
  meant && `Did you mean ${quote(meant.word)}?`;
