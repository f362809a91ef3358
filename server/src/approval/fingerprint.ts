import { createHash } from 'node:crypto';
import type { Analysis } from '../check/analysis';
import { canonicalText } from '../meaning/canonical';
import { changesInMeaning, type Meaning, meaningOf } from '../meaning/meaning';
import { quote } from '../workflow/wording';

/** What a decision binds to. The format is part of it, since each engine reads a value in its own way. */
export interface Subject extends Meaning {
  readonly format: string;
}

/** Text with a syntax error has no sure meaning, so it stands for itself. */
export function subjectOf(analysis: Analysis): Subject {
  const format = analysis.format?.name ?? '';
  const isBroken = analysis.document.problems.some(({ kind, parses }) => !parses && kind !== 'under-indented');
  if (isBroken) return { format, value: analysis.text.replaceAll('\r\n', '\n'), suppressions: [] };
  return { format, ...meaningOf(analysis) };
}

/** Records hold it, so it must never change. */
export function fingerprintOf({ format, value, suppressions }: Subject): string {
  return createHash('sha256').update(canonicalText({ format, value, suppressions })).digest('hex');
}

export function changesBetween(before: Subject, after: Subject): string[] {
  if (typeof before.value === 'string' || typeof after.value === 'string') {
    const broken = typeof after.value === 'string' ? 'This' : 'The earlier';
    if (before.value === after.value) return [];
    return [`The text changed. ${broken} version has a syntax error, so the changes cannot be listed`];
  }
  const changes = changesInMeaning(before, after);
  if (before.format === after.format) return changes;
  return [`The file is now read as ${quote(after.format)}, not as ${quote(before.format)}`, ...changes];
}
