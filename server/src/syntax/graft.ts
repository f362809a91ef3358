import type { Entry, List, Mapping, Member, Span, SyntaxNode } from './tree';

/** A copy of another file's entries, every part of which is marked on `at` and cannot be edited. */
export function graftEntries(entries: Iterable<Entry>, parent: Mapping, at: Span): Entry[] {
  const { item, start, end } = at;
  return [...entries].map(({ key, value }) => {
    const entry = { kind: 'entry', item, start, end, alias: undefined, parent } as const;
    return adopt({ ...entry, key: { ...key, item, start, end, imported: true }, value: graft(value, at) });
  });
}

function graft(node: SyntaxNode, at: Span): SyntaxNode {
  const place = { item: at.item, start: at.start, end: at.end, imported: true } as const;
  if (node.kind === 'scalar') return { ...node, ...place };
  if (node.kind === 'map') {
    const mapping: Mapping = { ...node, ...place };
    mapping.entries = graftEntries(node.entries, mapping, at);
    return mapping;
  }
  const parent: List = { ...node, ...place };
  parent.elements = node.elements.map((element) =>
    adopt({ ...element, ...place, alias: undefined, parent, value: graft(element.value, at) }),
  );
  return parent;
}

function adopt<T extends Member>(member: T): T {
  member.value.parent = member;
  if (member.kind === 'entry') member.key.parent = member;
  return member;
}
