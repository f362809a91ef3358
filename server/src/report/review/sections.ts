import { describeTrigger } from '../../approval/triggers';
import type { Review, ReviewedFinding } from '../../approval/types';
import { lineOf } from '../../syntax/positions';

export interface Section {
  readonly title: string;
  readonly items: readonly string[];
}

const MOST_FINDINGS = 50;

/** What a decision rests on, in the order in which every report gives it. An empty section has no items. */
export function decisiveSections({ triggers, comparison, findings, problems }: Review): Section[] {
  const changes = comparison && {
    title: `Changes in meaning since ${comparison.since}`,
    items: comparison.changes.length > 0 ? comparison.changes : ['No change in meaning.'],
  };
  return [
    { title: 'Why it needs approval', items: triggers.map(describeTrigger) },
    ...(changes ? [changes] : []),
    { title: 'Findings', items: firstOf(findings.map(describeFinding), MOST_FINDINGS) },
    { title: 'Records that cannot be read', items: problems },
  ];
}

export function firstOf(items: readonly string[], most: number): readonly string[] {
  return items.length > most ? [...items.slice(0, most), `And ${items.length - most} more.`] : items;
}

function describeFinding({ severity, rule, message, range }: ReviewedFinding): string {
  return `${severity} \`${rule}\`, line ${lineOf(range)}: ${message}`;
}
