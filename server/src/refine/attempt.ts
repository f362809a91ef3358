import type { Finding } from '../workflow/finding';
import { yardstickOf, blame, risksBetween } from './guard/guard';
import { isRewrite } from './guard/rewrite';
import type { Risk } from './guard/risk';
import { applyAll, type Edit } from './merge/edit';
import { withoutNeedlessMoves, withoutNeedlessRewording } from './needless';
import type { Reading } from './reply/read';
import type { Version } from './version';

export interface Candidate {
  readonly version: Version;
  /** Its last ancestor that was made line by line. All that came after is a change of value. */
  readonly base: Version;
}

export interface Terms {
  /** What risks are measured from, so that no cheat can be spread over several rounds. */
  readonly start: Version;
  readonly allowRisky: boolean;
  readonly isRequested: boolean;
  /** Applies the safe fixes. */
  readonly settle: (version: Version) => Version;
  /** The findings that count. */
  readonly faultsOf: (version: Version) => readonly Finding[];
}

/** What one reply comes to. */
export interface Attempt {
  /** All that the model asked for. */
  readonly asked: Candidate;
  readonly risks: readonly Risk[];
  readonly isRewrite: boolean;
  /** What the guard lets through. */
  readonly allowed: Candidate;
}

export function attempt(current: Candidate, reading: Reading, terms: Terms): Attempt {
  const { allowRisky, isRequested, settle } = terms;
  const base = reading.base === current.version ? current.base : reading.base;
  const start = yardstickOf(terms.start, base);
  const candidateOf = (edits: readonly Edit[]): Candidate => ({ base, version: settle(applyAll(reading.base, edits)) });
  const edits = withoutNeedlessMoves(reading.base, reading.edits, terms);
  const asked = candidateOf(edits);
  const risks = risksBetween(start, asked.version);
  if (isRewrite(reading.base, asked.version, isRequested)) return { asked, risks, isRewrite: true, allowed: current };

  const blamed = allowRisky || risks.length === 0 ? undefined : blame(start, reading.base, edits);
  const harmless = edits.filter((edit) => !blamed?.has(edit));
  const needed = withoutNeedlessRewording(reading.base, harmless, terms);
  if (!blamed && needed.length === edits.length) return { asked, risks, isRewrite: false, allowed: asked };
  const rest = candidateOf(needed);
  const isSafe = allowRisky || risksBetween(start, rest.version).length === 0;
  return { asked, risks, isRewrite: false, allowed: isSafe ? rest : current };
}
