import { setScalar } from '../../../syntax/edit/replace';
import type { Elsewhere } from '../../../syntax/positions';
import { unsafeFix } from '../../../workflow/finding';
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
    const places = (key && defined?.get(key.text)) ?? [];
    const other = places.find(({ path }) => path !== facts.path);
    if (!key || !other) return;
    report({
      at: key,
      message: `${quote(other.path.replace(/.*\//, ''))} also defines the workflow ${quote(key.text)}.`,
      suggestion: 'Give each its own name.',
      related: [{ at: other, message: 'It is defined here too.' }],
      fixes({ workflows }) {
        const turn = turnOf(facts.path ?? '', places);
        if (turn === 0) return [];
        // The files are fixed unaware of each other, so each passes over the names that those before it will take.
        const isTaken = (free: string): boolean => !!defined?.has(free) || workflows.some((own) => own.name === free);
        let suffix = 1;
        for (let found = 0; found < turn;) if (!isTaken(`${key.text}_${++suffix}`)) found++;
        const name = `${key.text}_${suffix}`;
        return [unsafeFix(`Rename to ${quote(name)}`, setScalar(key, name))];
      },
    });
  },
};

/** A file's place among those that define a name, which are in the order of their paths. Place 0 keeps the name. */
function turnOf(path: string, places: readonly Elsewhere[]): number {
  const index = places.findIndex((place) => place.path === path);
  if (index >= 0) return index;
  // A name that is not saved yet comes last. But standard input may be the text of the very file that it clashes with.
  return /\.ya?ml$/i.test(path) ? places.length : 0;
}
