import { matchesInside } from '../../../syntax/inside-scalar';
import { scalarsIn } from '../../../syntax/navigate';
import { counted, quote } from '../../../workflow/wording';
import { KEY } from '../../common/placeholders';
import { fieldsOf, inputsOf } from '../lower/fields';
import type { VictorRule } from '../model';
import { SORT, victorExample } from './example';

/** `{{end}}` and `{{else}}` belong to a Go template, as in the `--format` of docker or kubectl. */
const IN_BRACES = String.raw`(?<!\$)\{\{\s*(?!(?:end|else)\s*\})${KEY}\s*\}\}`;
const STATE_READ = new RegExp(String.raw`\$(?:ctx|state)\.${KEY}(?:\.${KEY})*|${IN_BRACES}`, 'gu');
const WITH_HANDLER = new RegExp(String.raw`^\$ctx\.${KEY}$`, 'u');
const WITHOUT_HANDLER = new RegExp(String.raw`^\$state\.${KEY}$`, 'u');

export const unresolvedInput: VictorRule = {
  id: 'unresolved-input',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A compute input reads the state in a way that Victor does not resolve.',
  explanation:
    'A handler reads `$ctx.key`, and a node without one `$state.key`. Each counts only as the whole of a top-level input, with one key. Inside a list, a map or a longer text it stays as it is, a dotted path finds nothing, and `{{key}}` is never filled in. A handler may resolve them itself, so there the finding is information.',
  example: victorExample(`${SORT}
- id: find
  type: compute
  tools: [grep]
  inputs:
<    pattern: «$state.sort.first»
>    pattern: $state.sort`),
  node(node, { report }) {
    const fields = node.type === 'compute' ? fieldsOf(node) : undefined;
    const inputs = fields && inputsOf(fields)?.value;
    const hasHandler = fields?.has('handler');
    if (inputs?.kind !== 'map' || (!hasHandler && node.tools.length === 0)) return;
    const resolved = hasHandler ? WITH_HANDLER : WITHOUT_HANDLER;
    const [first, ...others] = inputs.entries
      .filter(({ value }) => value.kind !== 'scalar' || !resolved.test(value.text))
      .flatMap(({ value }) => scalarsIn(value).flatMap((scalar) => matchesInside(scalar, STATE_READ)));
    // Such a node already has the finding that its `$ctx.` inputs are not resolved, and gets one at a time.
    const passesNames =
      !hasHandler && inputs.entries.some(({ value }) => value.kind === 'scalar' && value.text.startsWith('$ctx.'));
    if (!first || passesNames) return;
    const more = others.length > 0 ? `, nor ${counted(others.length, 'other reference')} of these inputs` : '';
    report({
      at: first.at,
      severity: hasHandler ? 'info' : undefined,
      message: `Victor does not resolve ${quote(first.match[0])} here${more}.`,
      consequence: hasHandler ? 'The handler has to do that itself.' : 'The tool does not get the value.',
      suggestion: `Make \`${hasHandler ? '$ctx' : '$state'}.key\` the whole value of an input.`,
      related: others.map(({ at }) => ({ at, message: 'Nor this one.' })),
    });
  },
};
