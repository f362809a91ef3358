import { setScalar } from '../../../syntax/edit/replace';
import { Fields } from '../../../syntax/fields';
import { endOf, type Entry, startOf } from '../../../syntax/tree';
import { type Fix, unsafeFix } from '../../../workflow/finding';
import type { Format } from '../../../workflow/format';
import { intendedWord } from '../../../workflow/spelling';
import { quote } from '../../../workflow/wording';
import { isFrame, type VictorRule } from '../model';
import { SORT, victorExample } from './example';

const REFUSED = 'The file then holds no workflow, and Victor’s command line refuses it.';

export const noWorkflow: VictorRule = {
  id: 'no-workflow',
  layer: 'schema',
  severity: 'warning',
  summary: 'An entry of `workflows` has no `nodes`.',
  explanation:
    'Victor skips such an entry without a word. Where that leaves the file with no workflow, it is an error.',
  consequence: 'Victor skips it without a word.',
  example: {
    format: 'victor',
    text: `${victorExample(SORT).text}  «digest»:
<    steps:
>    nodes:
      - id: summarise
        role: planner
        goal: Summarise the week.
`,
  },
  part(part, { format, report }) {
    if (!isFrame(part)) return;
    // An entry that only holds an anchor is there for its aliases.
    const skipped = part.skipped.filter((entry) => !entry.item.source.hasAnchor(startOf(entry), endOf(entry)));
    for (const entry of skipped) {
      report({
        at: entry.key,
        message: `${quote(entry.key.text)} has no \`nodes\`, so it is no workflow.`,
        ...(!part.holdsNodes && { severity: 'error', consequence: REFUSED }),
        suggestion: 'List its steps under `nodes`.',
        fixes: () => [renameFix(entry, format)],
      });
    }
    const isExplained = skipped.length > 0 || part.issues.some(({ kind }) => kind === 'type');
    if (part.holdsNodes || isExplained) return;
    report({
      at: part.mark,
      severity: 'error',
      message: 'The file holds no workflow.',
      consequence: 'Victor’s command line refuses it.',
      suggestion: 'Put each workflow under `workflows`, with its steps under `nodes`.',
    });
  },
};

function renameFix({ value }: Entry, { dialect }: Format): Fix | undefined {
  const entries = [...new Fields(value, dialect).entries.values()];
  const misnamed = entries.find(({ key }) => intendedWord(key.text, ['nodes'], { steps: 'nodes', tasks: 'nodes' }));
  return misnamed && unsafeFix(`Change ${quote(misnamed.key.text)} to \`nodes\``, setScalar(misnamed.key, 'nodes'));
}
