import { type Finding, isBlocking, LAYERS } from '../workflow/finding';
import { identityOf, weightOf } from './progress';

interface Plan {
  /** Chooses from findings that come most urgent first. */
  readonly select: (findings: readonly Finding[]) => readonly Finding[];
  readonly advice: string;
  readonly next: Strategy;
}

export type Strategy = 'standard' | 'focused' | 'incremental' | 'aggressive';

const STEP = 3;

export const STRATEGIES: Readonly<Record<Strategy, Plan>> = {
  standard: { select: (findings) => findings, advice: '', next: 'focused' },
  focused: {
    select: (findings) => findings.filter(({ rule }) => rule === findings[0]?.rule),
    advice: 'Focus on this one kind of finding, and leave all else as it is.',
    next: 'incremental',
  },
  incremental: {
    select(findings) {
      const layer = LAYERS.find((candidate) => findings.some((finding) => finding.layer === candidate));
      return findings.filter((finding) => finding.layer === layer).slice(0, STEP);
    },
    advice: 'Take one small step: make the least change that mends each finding. Later rounds will do the rest.',
    next: 'aggressive',
  },
  aggressive: {
    select: (findings) => findings,
    advice: 'Small edits have failed. You may rebuild or simplify the faulty nodes and their connections.',
    next: 'aggressive',
  },
};

/** What a round should be given: syntax, else errors, else warnings. Findings that were tried less often go first. */
export function selectFindings(
  findings: readonly Finding[],
  strategy: Strategy,
  tries: ReadonlyMap<string, number>,
): readonly Finding[] {
  const errors = findings.filter(({ severity }) => isBlocking(severity));
  const urgent = errors.length > 0 ? errors : findings;
  const syntax = urgent.filter(({ layer }) => layer === 'syntax');
  const tried = (finding: Finding): number => tries.get(identityOf(finding)) ?? 0;
  const ordered = (syntax.length > 0 ? syntax : urgent).toSorted(
    (left, right) => tried(left) - tried(right) || weightOf([right]) - weightOf([left]),
  );
  return STRATEGIES[strategy].select(ordered);
}
