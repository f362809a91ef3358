import { NONE } from '../../../base/lists';
import type { Fields } from '../../../syntax/fields';
import { markOf, type Member } from '../../../syntax/tree';
import type { EdgeKind, Link } from '../../../workflow/flow';
import type { Lowering } from '../../../workflow/lowering';
import type { Name } from '../../../workflow/name';
import type { Decision } from '../model';
import { canBeTaken } from './decision';

/** The flow joins `1` to `"1"`, as the author meant. `non-text-id` says that Victor does not. */
export const asText = (name: Name): Name =>
  name.namespace === 'node' && name.identity !== name.text ? { ...name, identity: name.text } : name;

function linkOf(kind: EdgeKind, member: Member, lowering: Lowering, label?: string, dead = false): Link {
  const target = lowering.name(member.value, 'node');
  return { kind, target: target && asText(target), at: markOf(member), member, label, dead };
}

/** A single name in place of a list has its own finding, and is read as it was meant. */
export function listedLinks(fields: Fields, key: string, kind: EdgeKind, lowering: Lowering): readonly Link[] {
  const entry = fields.entry(key);
  if (!entry) return NONE;
  const members = fields.scalar(key)?.text ? [entry] : fields.elements(key);
  return members.map((member) => linkOf(kind, member, lowering));
}

export function branchLinks(fields: Fields, decision: Decision, lowering: Lowering): readonly Link[] {
  return [...fields.map('branches').entries.values()].map((entry) =>
    linkOf('choice', entry, lowering, entry.key.text, !canBeTaken(entry.key, decision)),
  );
}
