import type { Rule } from '../../workflow/rule';
import { goalExample } from '../example';
import { problemsOf, REFUSED } from './problems';

export const underIndentedValue: Rule = {
  id: 'under-indented-value',
  layer: 'syntax',
  severity: 'critical',
  summary: 'A quoted or bracketed value goes on in a line that is indented too little.',
  explanation:
    'YAML 1.2 wants every further line of a value indented past its key. PyYAML does not mind, so `victor` files are not reported.',
  consequence: REFUSED,
  example: goalExample('    goal: «"Sort the new»\n<    tickets."', '    goal: "Sort the new\n>      tickets."'),
  file(file, { report }) {
    for (const { at, message } of problemsOf(file, 'under-indented')) {
      report({ at, message, suggestion: 'Indent its further lines past the key.' });
    }
  },
};
