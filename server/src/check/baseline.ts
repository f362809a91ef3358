import { ruleNamed } from '../formats';
import { CORE } from '../syntax/dialect';
import type { SyntaxDocument } from '../syntax/document';
import { Fields } from '../syntax/fields';
import { membersAt } from '../syntax/navigate';
import { type Element, endOf, type Member, sourceOf, startOf } from '../syntax/tree';
import type { Diagnosis } from '../workflow/finding';

/** Names a place by keys and ids, never by line or index: `workflows.review.nodes[lint].goal`. */
export function stablePath(path: readonly Member[]): string {
  return path
    .map((member) => (member.kind === 'entry' ? `.${member.key.text}` : `[${labelOf(member)}]`))
    .join('')
    .replace(/^\./, '');
}

function labelOf({ value }: Element): string {
  if (value.kind === 'scalar') return value.text;
  const fields = new Fields(value, CORE);
  return (
    ['id', 'source', '$ref', 'type'].map((key) => fields.scalar(key)?.text).find((label) => label !== undefined) ?? ''
  );
}

/** What stays the same about a finding while the file around it is edited. */
export function identityOf({ rule, at }: Diagnosis, { root }: SyntaxDocument): string {
  const path = membersAt(root, startOf(at));
  const value = path.at(-1)?.value;
  // Two placeholders in one prompt are two findings.
  const isInsideText =
    value?.kind === 'scalar' && startOf(at) >= startOf(value) && endOf(at) - startOf(at) < value.text.length;
  const marked = isInsideText && /^[{$]/.test(sourceOf(at)) ? ` ${sourceOf(at).replace(/\s+/g, '')}` : '';
  return `${rule} ${stablePath(path)}${marked}`;
}

/** A file that could not be checked in full is never accepted, since that would hide whatever is added to it. */
export const isAcceptable = ({ rule }: Diagnosis): boolean => !ruleNamed(rule)?.mandatory;

/** Where there are more findings of one identity than were accepted, the later ones are new. */
export function markBaselined<T extends Diagnosis>(
  findings: T[],
  document: SyntaxDocument,
  baseline?: readonly string[],
): T[] {
  if (!baseline?.length) return findings;
  const left = new Map<string, number>();
  for (const identity of baseline) left.set(identity, (left.get(identity) ?? 0) + 1);
  return findings.map((finding) => {
    const identity = identityOf(finding, document);
    const count = left.get(identity) ?? 0;
    left.set(identity, count - 1);
    return count > 0 && isAcceptable(finding) ? { ...finding, baselined: true } : finding;
  });
}
