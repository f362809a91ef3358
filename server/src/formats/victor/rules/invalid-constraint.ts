import { removeMember } from '../../../syntax/edit/remove';
import { setScalar, setValue } from '../../../syntax/edit/replace';
import type { Entry, Scalar } from '../../../syntax/tree';
import { fixOf, unsafeFix } from '../../../workflow/finding';
import type { Report } from '../../../workflow/rule';
import { nearestSpelling } from '../../../workflow/spelling';
import { listOf, quote } from '../../../workflow/wording';
import { readsEnvironment } from '../environment';
import { fieldsOf } from '../lower/fields';
import type { VictorRule } from '../model';
import { CONSTRAINT_NAMES } from '../schema/node';
import { victorExample } from './example';

const isNone = ({ text }: Scalar): boolean => text.toLowerCase() === 'none';
const isKnown = (word: string): boolean => CONSTRAINT_NAMES.includes(word.toLowerCase());

export const invalidConstraint: VictorRule = {
  id: 'invalid-constraint',
  layer: 'schema',
  severity: 'error',
  summary: 'A compute node’s `constraints` are refused, or block nothing.',
  explanation:
    '`constraints` is `none`, a map, or a list of what is blocked: `llm`, `network` and `write`. Any other item loads and does nothing, which is a warning.',
  consequence: 'Victor refuses the file.',
  example: victorExample(`
- id: count
  type: compute
  handler: data_transform
<  constraints: «llm»
>  constraints: [llm]`),
  node(node, { format, report }) {
    if (node.type !== 'compute') return;
    const fields = fieldsOf(node);
    const [entry, scalar] = [fields.entry('constraints'), fields.scalar('constraints')];
    if (entry && scalar && !isNone(scalar) && !readsEnvironment(scalar.text)) report(notAList(entry, scalar));
    const items = fields.scalars('constraints').filter((item) => typeof format.dialect.scalar(item) === 'string');
    for (const item of items) {
      if (isKnown(item.text) || readsEnvironment(item.text)) continue;
      if (!isNone(item)) report(blocksNothing(item));
      else if (!items.every(isNone)) report(contradiction(item));
    }
  },
};

function notAList(entry: Entry, scalar: Scalar): Report {
  const words = scalar.text.split(/[\s,]+/);
  return {
    at: scalar,
    message: `${quote(scalar.text)} is not \`none\`, a list or a map.`,
    suggestion: 'List what is blocked, such as `[llm, write]`.',
    fixes: () => [
      words.every(isKnown) && fixOf('Make it a list', words.length === 1, setValue(entry, words)),
      unsafeFix('Remove `constraints`', removeMember(entry)),
    ],
  };
}

function contradiction(none: Scalar): Report {
  return {
    at: none,
    message: '`none` allows everything, so it cannot stand beside other constraints.',
    suggestion: 'Remove it, or the others.',
    fixes: () => [none.parent && unsafeFix('Remove `none`', removeMember(none.parent))],
  };
}

function blocksNothing(item: Scalar): Report {
  const meant = nearestSpelling(item.text, CONSTRAINT_NAMES);
  return {
    at: item,
    severity: 'warning',
    message: `${quote(item.text)} is not a constraint.`,
    consequence: 'It blocks nothing.',
    suggestion: `Use ${listOf(CONSTRAINT_NAMES)}.`,
    fixes: () => [
      meant && fixOf(`Change to ${quote(meant.word)}`, meant.certain, setScalar(item, meant.word)),
      item.parent && unsafeFix(`Remove ${quote(item.text)}`, removeMember(item.parent)),
    ],
  };
}
