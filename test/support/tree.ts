import type { SyntaxDocument } from '../../server/src/syntax/document';
import { endOf, membersOf, type Span, startOf, type SyntaxNode } from '../../server/src/syntax/tree';

const range = (span: Span) => `${startOf(span)}-${endOf(span)}`;

function describeNode(node: SyntaxNode): unknown {
  if (node.kind === 'scalar') return `${range(node)} ${node.style} ${node.text}`;
  return [
    `${range(node)} ${node.kind}`,
    ...membersOf(node).map((member) => [
      range(member),
      member.parent === node,
      member.kind === 'entry' ? describeNode(member.key) : member.index,
      member.alias ? `alias to ${range(member.value)}` : describeNode(member.value),
    ]),
  ];
}

/** Everything that a document says about its text, with absolute offsets, for comparing two documents. */
export function describeTree(document: SyntaxDocument) {
  return {
    tree: document.isRefused ? 'refused' : describeNode(document.root),
    problems: document.problems.map(({ at, ...problem }) => ({ ...problem, at: range(at) })),
    comments: document.comments().map(range),
  };
}
