import { membersOf, type Scalar, type SyntaxNode } from '../../../syntax/tree';
import type { Part } from '../../../workflow/model';

/** The scalar values that are written in a part. The frame's end where its node lists begin. */
export function ownScalars({ syntax, element }: Part): Scalar[] {
  const scalars: Scalar[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.kind === 'scalar' && !node.imported) scalars.push(node);
    for (const member of membersOf(node)) {
      const isNodeList = !element && member.kind === 'entry' && member.key.text === 'nodes';
      if (!member.alias && !isNodeList) visit(member.value);
    }
  };
  visit(syntax);
  return scalars;
}
