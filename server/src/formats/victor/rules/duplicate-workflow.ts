import { setScalar } from '../../../syntax/edit/replace';
import { unsafeFix } from '../../../workflow/finding';
import { freeName } from '../../../workflow/name';
import { quote } from '../../../workflow/wording';
import type { VictorRule } from '../model';
import { workflowsIn } from '../neighbours';
import { SORT, victorExample } from './example';

const { text } = victorExample(SORT);

export const duplicateWorkflow: VictorRule = {
  id: 'duplicate-workflow',
  layer: 'schema',
  severity: 'warning',
  summary: 'Another file of the same folder defines a workflow of this name.',
  explanation: 'Victor loads a folder into one table of workflows, in whatever order the system lists the files.',
  consequence: 'When the folder is loaded, one replaces the other.',
  example: {
    format: 'victor',
    text: text.replace('  triage:', '<  «triage»:\n>  night_triage:'),
    files: { 'day.yaml': text },
  },
  workflow({ key }, { facts, report }) {
    const defined = key && facts.folder && workflowsIn(facts.folder());
    const other = key && defined?.get(key.text)?.find(({ path }) => path !== facts.path);
    if (!other) return;
    report({
      at: key,
      message: `${quote(other.path.replace(/.*\//, ''))} also defines the workflow ${quote(key.text)}.`,
      suggestion: 'Give each its own name.',
      related: [{ at: other, message: 'It is defined here too.' }],
      fixes({ workflows }) {
        const name = freeName(key.text, (free) => !!defined?.has(free) || workflows.some((own) => own.name === free));
        return [unsafeFix(`Rename to ${quote(name)}`, setScalar(key, name))];
      },
    });
  },
};
