import type { Rule } from '../../workflow/rule';
import { problemsOf } from './problems';

export const fileTooComplex: Rule = {
  id: 'file-too-complex',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'The file is too large, too deeply nested, or expands too far through aliases.',
  explanation:
    'Flowvet reads up to 5 MB a file, 100 levels of nesting, and 1,000,000 values added by aliases. Past a limit it checks nothing, and says so instead of passing the file.',
  file(file, { report }) {
    for (const { at, message } of problemsOf(file, 'limit')) report({ at, message });
  },
};
