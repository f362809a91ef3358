import type { Part } from '../../workflow/model';
import type { Name } from '../../workflow/name';
import type { Report } from '../../workflow/rule';
import type { SchemaIssue } from '../../workflow/schema/issue';

/** A part's issues of one kind, less those that its schema turns off. */
export function issuesOf<Kind extends SchemaIssue['kind']>(
  part: Part,
  kind: Kind,
): Extract<SchemaIssue, { kind: Kind }>[] {
  return part.issues.filter(
    (issue): issue is Extract<SchemaIssue, { kind: Kind }> => issue.kind === kind && issue.grade !== 'off',
  );
}

/** Where an issue is marked, and what its key's own grade says of it. */
export function graded({ at, grade }: SchemaIssue): Pick<Report, 'at' | 'severity' | 'consequence'> {
  if (typeof grade === 'object') return { at, ...grade };
  return { at, severity: grade === 'off' ? undefined : grade };
}

/** Whether a name is really `a, b`, written in place of a list. `wrong-type` says that, and nobody looks for such a name. */
export function isUnbracketedList({ text, scalar }: Name, { issues }: Part): boolean {
  const wantsList = (issue: SchemaIssue): boolean =>
    issue.kind === 'type' && issue.node === scalar && issue.shape.kind === 'list';
  return text.includes(',') && issues.some(wantsList);
}
