import { type Finding, isBlocking, type Severity } from '../workflow/finding';

const WEIGHTS: Readonly<Record<Severity, number>> = { critical: 100, error: 10, warning: 1, info: 0 };

/** A round that gains less than this share changes the strategy. */
export const ENOUGH_PROGRESS = 0.3;

export function weightOf(findings: readonly Finding[]): number {
  return findings.reduce((sum, { severity }) => sum + WEIGHTS[severity], 0);
}

/** The net weight that a round removed, as a share of what it was given. A batch can so reach 1 in a long file. */
export function progress(given: readonly Finding[], before: readonly Finding[], after: readonly Finding[]): number {
  return given.length === 0 ? 1 : (weightOf(before) - weightOf(after)) / weightOf(given);
}

/** Below 0 when `left` is better. Broken syntax hides other errors, and no number of warnings outweighs an error. */
export function compareFindings(left: readonly Finding[], right: readonly Finding[]): number {
  const blocks = (finding: Finding): boolean => isBlocking(finding.severity);
  const tiers = [(finding: Finding) => blocks(finding) && finding.layer === 'syntax', blocks, () => true];
  const differences = tiers.map((inTier) => weightOf(left.filter(inTier)) - weightOf(right.filter(inTier)));
  return differences.find((difference) => difference !== 0) ?? 0;
}

/** A finding's identity from one version of a text to the next. */
export function identityOf({ rule, message }: Finding): string {
  return `${rule} ${message}`;
}

/** `findings` without those that `others` also has, counting each of `others` once. */
export function without(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const spare = new Map<string, number>();
  for (const identity of others.map(identityOf)) spare.set(identity, (spare.get(identity) ?? 0) + 1);
  return findings.filter((finding) => {
    const count = spare.get(identityOf(finding)) ?? 0;
    spare.set(identityOf(finding), count - 1);
    return count <= 0;
  });
}
