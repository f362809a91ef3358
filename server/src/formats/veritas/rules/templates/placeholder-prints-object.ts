import { listOf } from '../../../../workflow/wording';
import type { VeritasRule } from '../../model';
import { announceExample } from '../example';
import { readingsThat, written } from './shared';

export const placeholderPrintsObject: VeritasRule = {
  id: 'placeholder-prints-object',
  layer: 'semantic',
  severity: 'warning',
  onlyOn: 'veritas',
  summary: 'A placeholder names a map, or a list of maps.',
  explanation:
    'The server turns a value into text as JavaScript does, so nothing of a map’s content reaches the agent.',
  consequence: 'Veritas Kanban prints a map as `[object Object]`.',
  example: announceExample('\n<    input: Announce «{{task}}».\n>    input: Announce {{task.title}}.'),
  workflow(workflow, { report }) {
    for (const { use, resolution } of readingsThat('found', workflow)) {
      const { kind, element, fields, doc } = resolution.holding;
      if (use.site === 'condition' || use.site === 'over' || (kind !== 'map' && element?.kind !== 'map')) continue;
      report({
        at: use.at,
        message: `${written(use)} is ${doc}.`,
        suggestion: fields?.size ? `Name a field: ${listOf([...fields.keys()])}.` : 'Name one field.',
      });
    }
  },
};
