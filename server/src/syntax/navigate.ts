import { lastAtOrBefore } from '../base/search';
import { endOf, type Member, membersOf, type Scalar, startOf, type SyntaxNode } from './tree';

/** The members that hold an absolute offset, outermost first. */
export function membersAt(root: SyntaxNode, offset: number): Member[] {
  const path: Member[] = [];
  for (let members = membersOf(root); ;) {
    const member = members[lastAtOrBefore(members, offset, startOf)];
    if (!member || offset > endOf(member)) return path;
    path.push(member);
    members = member.alias ? [] : membersOf(member.value);
  }
}

/** A path such as `edges[2].target`. */
export function describePath(path: readonly Member[]): string {
  const steps = path.map((member) => (member.kind === 'entry' ? `.${member.key.text}` : `[${member.index}]`));
  return steps.join('').replace(/^\./, '');
}

/** Every scalar value that a node holds, through aliases too. */
export function scalarsIn(node: SyntaxNode): Scalar[] {
  return node.kind === 'scalar' ? [node] : membersOf(node).flatMap(({ value }) => scalarsIn(value));
}
