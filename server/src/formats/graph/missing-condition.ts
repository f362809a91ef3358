import { removeMember } from '../../syntax/edit/remove';
import { setEntry } from '../../syntax/edit/insert';
import { graphExample } from '../../rules/example';
import { unsafeFix } from '../../workflow/finding';
import type { Part } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import type { GraphEdge } from './lower-edge';

const isEdge = (part: Part): part is GraphEdge => 'undecidedAt' in part;

export const missingCondition: Rule = {
  id: 'missing-condition',
  layer: 'structure',
  severity: 'error',
  summary: 'A conditional edge names no condition.',
  explanation: 'The condition is the function whose result decides whether, or where, the edge leads.',
  consequence: 'The engine refuses the file.',
  example: graphExample({
    edges:
      '\n  - source: sort\n    type: «conditional»\n>    condition: queue_is_empty\n    target: { empty: __end__ }',
  }),
  part(part, { facts, report }) {
    const entry = isEdge(part) ? part.undecidedAt : undefined;
    if (!entry) return;
    const names = [...(facts.declared.condition?.names.keys() ?? ['todo_condition'])].slice(0, 5);
    const isPlain = isEdge(part) && part.links.every(({ member }) => member === part.element);
    report({
      at: entry.value,
      message: 'This edge is conditional, but has no `condition`.',
      suggestion: 'Name the function that decides it.',
      fixes: () => [
        ...names.map((name) =>
          unsafeFix(`Add ${quote(`condition: ${name}`)}`, setEntry(entry.parent, 'condition', name)),
        ),
        isPlain && unsafeFix('Make it a normal edge', removeMember(entry)),
      ],
    });
  },
};
