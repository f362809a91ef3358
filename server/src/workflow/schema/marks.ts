import type { Fields } from '../../syntax/fields';
import { firstCharacter, markOf, type Member, type Span, type SyntaxNode } from '../../syntax/tree';

/** Where a finding about a whole map goes: its id, else the key that holds it, else its first key. */
export function ownerMark(fields: Fields, node: SyntaxNode, member: Member | undefined): Span {
  const id = fields.scalar('id');
  if (id?.item === node.item && id.start >= node.start) return id;
  return member?.kind === 'entry' ? member.key : member && node.kind !== 'map' ? markOf(member) : firstToken(node);
}

export function firstToken(node: SyntaxNode): Span {
  if (node.kind === 'scalar') return node;
  return (node.kind === 'map' ? node.entries[0]?.key : undefined) ?? firstCharacter(node);
}
