import { unsafeFix } from '../../../workflow/finding';
import { respell } from '../../../workflow/name';
import { quote } from '../../../workflow/wording';
import { RESERVED_ID } from '../edits';
import type { VictorRule } from '../model';
import { SORT, victorExample } from './example';
import { referencesTo } from './references';

export const reservedId: VictorRule = {
  id: 'reserved-id',
  layer: 'schema',
  severity: 'error',
  summary: 'A node is named `__end__`.',
  explanation: 'The graph engine keeps that name for itself. Any other id will do for a final node.',
  consequence: 'The workflow loads, and fails to compile.',
  example: victorExample(`${SORT}\n<- id: «__end__»\n>- id: done\n  type: transform`),
  workflow(workflow, { report }) {
    const index = workflow.flow.indexOf.get(RESERVED_ID) ?? -1;
    const id = workflow.nodes[index]?.id;
    if (!id) return;
    const free = workflow.edits.freeId('done');
    report({
      at: id.at,
      message: `${quote(RESERVED_ID)} is reserved.`,
      suggestion: `Call it ${quote(free)}.`,
      fixes() {
        const names = [id, ...referencesTo(workflow, index).map(({ name }) => name)];
        return [unsafeFix(`Rename to ${quote(free)}`, ...names.map((name) => respell(name, free)))];
      },
    });
  },
};
