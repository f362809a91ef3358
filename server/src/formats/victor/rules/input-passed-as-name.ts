import { replaceInside } from '../../../syntax/edit/replace';
import { membersOf } from '../../../syntax/tree';
import { unsafeFix } from '../../../workflow/finding';
import { listOf, quote } from '../../../workflow/wording';
import { fieldsOf, inputsOf } from '../lower/fields';
import type { VictorRule } from '../model';
import { SORT, victorExample } from './example';

const PREFIX = '$ctx.';

export const inputPassedAsName: VictorRule = {
  id: 'input-passed-as-name',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A compute node without a handler passes `$ctx.key` to its tools.',
  explanation:
    'The loader strips `$ctx.`, and only a handler looks up what is left. Without one, `$state.key` is the form that the graph engine resolves.',
  example: victorExample(`${SORT}
- id: find
  type: compute
  tools: [grep]
  «inputs»:
<    pattern: $ctx.sort
>    pattern: $state.sort`),
  node(node, { report }) {
    const fields = node.type === 'compute' && node.tools.length > 0 ? fieldsOf(node) : undefined;
    const inputs = fields && !fields.has('handler') ? inputsOf(fields) : undefined;
    if (inputs?.value.kind !== 'map') return;
    const reads = membersOf(inputs.value).flatMap(({ value }) =>
      value.kind === 'scalar' && value.text.startsWith(PREFIX) ? [value] : [],
    );
    if (reads.length === 0) return;
    const names = reads.map(({ text }) => text.slice(PREFIX.length));
    report({
      at: inputs.key,
      message: `With no handler, nothing resolves ${quote(PREFIX)}.`,
      consequence: `The tool gets the text ${listOf(names, 'and')} in place of the value.`,
      suggestion: 'Write `$state.` instead.',
      related: reads.map((at) => ({ at, message: 'This is passed as a name.' })),
      fixes: () => [unsafeFix('Change to `$state.`', ...reads.map((read) => replaceInside(read, 1, 4, 'state')))],
    });
  },
};
