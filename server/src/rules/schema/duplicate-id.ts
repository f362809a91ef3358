import { removeMember } from '../../syntax/edit/remove';
import { sourceOf } from '../../syntax/tree';
import { unsafeFix } from '../../workflow/finding';
import { freeName, respell } from '../../workflow/name';
import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { graphExample, SORT_AND_REPLY } from '../example';

export const duplicateId: Rule = {
  id: 'duplicate-id',
  layer: 'schema',
  severity: 'error',
  summary: 'Two nodes or steps have the same id.',
  explanation:
    'References cannot tell the two apart. The fix renames the later one, to the name that other nodes already call it by if there is one.',
  consequence: 'The engine refuses the file.',
  example: graphExample({
    nodes: SORT_AND_REPLY.replace('  - id: reply', '<  - id: «sort»\n>  - id: reply'),
    edges: '\n  - { source: sort, target: reply }\n  - { source: reply, target: __end__ }',
  }),
  workflow({ nodes, flow }, { report }) {
    if (flow.indexOf.size === nodes.length) return;
    const wantedNames = new Map(flow.unknown.map(({ presumed, name }) => [presumed, name.text]));
    const firsts = new Map<string, { index: number; twins: number }>();
    nodes.forEach(({ id, noun, syntax, element }, index) => {
      if (!id) return;
      const first = firsts.get(id.identity);
      const original = nodes[first?.index ?? -1];
      if (!first || !original) return void firsts.set(id.identity, { index, twins: 0 });
      const suffix = ++first.twins + 1;
      report({
        at: element?.alias ?? id.at,
        message: `Another ${noun} already has the id ${quote(id.text)}.`,
        suggestion: 'Give each its own id.',
        related: [{ at: original.mark, message: `The first ${quote(id.text)}.` }],
        fixes() {
          const name = wantedNames.get(index) ?? freeName(id.text, (candidate) => flow.indexOf.has(candidate), suffix);
          const isCopy = sourceOf(syntax) === sourceOf(original.syntax) && !wantedNames.has(index);
          return [
            isCopy && element && unsafeFix('Remove the copy', removeMember(element)),
            id.scalar !== original.id?.scalar && unsafeFix(`Rename to ${quote(name)}`, respell(id, name)),
          ];
        },
      });
    });
  },
};
