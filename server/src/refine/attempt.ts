import type { Finding } from '../workflow/finding';
import { idOf } from '../workflow/model';
import { baselineOf, blame, risksBetween } from './guard/guard';
import { isRewrite } from './guard/rewrite';
import type { Risk } from './guard/risk';
import { applyAll, type Edit } from './merge/edit';
import { compareFindings } from './progress';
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
  const start = baselineOf(terms.start, base);
  const candidateOf = (edits: readonly Edit[]): Candidate => ({ base, version: settle(applyAll(reading.base, edits)) });
  const edits = withoutNeedlessMoves(reading, terms);
  const asked = candidateOf(edits);
  const risks = risksBetween(start, asked.version);
  if (isRewrite(reading.base, asked.version, isRequested)) return { asked, risks, isRewrite: true, allowed: current };
  if (allowRisky || risks.length === 0) return { asked, risks, isRewrite: false, allowed: asked };

  const blamed = blame(start, reading.base, edits);
  const rest = candidateOf(edits.filter((edit) => !blamed.has(edit)));
  return { asked, risks, isRewrite: false, allowed: risksBetween(start, rest.version).length === 0 ? rest : current };
}

/** The author's order stays, unless another mends a finding or is a requested change of flow. */
function withoutNeedlessMoves({ base, edits }: Reading, { isRequested, faultsOf }: Terms): readonly Edit[] {
  const still = edits.filter(({ kind }) => kind !== 'moved');
  if (still.length === edits.length) return edits;
  const [moved, unmoved] = [applyAll(base, edits), applyAll(base, still)];
  const isNeeded =
    compareFindings(faultsOf(moved), faultsOf(unmoved)) < 0 || (isRequested && flowOf(moved) !== flowOf(unmoved));
  return isNeeded ? edits : still;
}

function flowOf({ file }: Version): string {
  const ways = file.workflows.flatMap(({ nodes, flow }) => [
    idOf(nodes[flow.entry ?? -1]),
    ...flow.edges.map(({ from, to }) => `${idOf(nodes[from])} ${idOf(nodes[to])}`),
  ]);
  return ways.sort().join('\n');
}
