import type { Rule } from '../../workflow/rule';
import { goalExample } from '../example';
import { problemsOf, REFUSED } from './problems';

export const conflictMarkers: Rule = {
  id: 'conflict-markers',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'A git merge was left unfinished.',
  explanation:
    'The file holds both sides of a conflict, or one of its markers. Nothing else is checked until one side is chosen, and only a person can choose.',
  consequence: REFUSED,
  example: goalExample(
    [
      '«<<<<<<< HEAD»',
      '    goal: Sort the tickets.',
      '=======',
      '    goal: Sort the new tickets.',
      '>>>>>>> rewording',
    ].join('\n<'),
    '    goal: Sort the new tickets.',
  ),
  file(file, { report }) {
    for (const { at, message } of problemsOf(file, 'conflict-markers')) {
      report({ at, message, suggestion: 'Finish the merge.' });
    }
  },
};
