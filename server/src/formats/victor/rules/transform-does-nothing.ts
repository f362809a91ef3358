import { setScalar } from '../../../syntax/edit/replace';
import { sourceOf } from '../../../syntax/tree';
import { type Fix, unsafeFix } from '../../../workflow/finding';
import type { WorkflowFile } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import { setKey } from '../edits';
import { storesCode, storesNull } from '../expression/intent';
import { parseTransform } from '../expression/transform';
import { fieldsOf } from '../lower/fields';
import type { VictorNode, VictorRule } from '../model';
import { SORT, victorExample } from './example';
import { placeOf } from './place';

export const transformDoesNothing: VictorRule = {
  id: 'transform-does-nothing',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A transform is not one assignment on one line.',
  explanation:
    'Victor reads `key = value` or `key = ctx.other`, once. Given two lines it skips both. Use one node for each assignment, or register a function.',
  consequence: 'Victor sets nothing at all.',
  example: victorExample(`${SORT}
- id: note
  type: transform
<  «transform»: |
<    status = "sorted"
<    notify = true
>  transform: status = "sorted"
>- id: note_2
>  type: transform
>  transform: notify = true`),
  node(node, { report }) {
    const { scalar, assignment } = node.transformation ?? {};
    if (!scalar || assignment) return;
    const lines = scalar.text.split('\n').flatMap((line) => line.trim() || []);
    const isLong = sourceOf(scalar).includes('\n');
    report({
      at: (isLong ? fieldsOf(node).entry('transform')?.key : undefined) ?? scalar,
      message:
        lines.length > 1 ? `This transform has ${lines.length} lines.` : `${quote(scalar.text)} is not an assignment.`,
      suggestion: 'Write one `key = value` in each node, or register a function.',
      fixes: (file) => [lines.every(isSound) && splitFix(lines, node, file)],
    });
  },
};

/** Splitting off any other line would make it store something wrong. */
function isSound(line: string): boolean {
  const assignment = parseTransform(line);
  return assignment !== undefined && !storesCode(assignment) && !storesNull(assignment);
}

/** The last new node takes over the way on, whether that is written or comes from the order of the list. */
function splitFix([first = '', ...rest]: readonly string[], node: VictorNode, file: WorkflowFile): Fix | undefined {
  const [place, scalar] = [placeOf(node, file), node.transformation?.scalar];
  if (!place || !scalar || !node.id || place.workflow.isFragment || place.workflow.parentOf.has(place.index))
    return undefined;
  const { edits } = place.workflow;
  const ids = edits.freeIds(node.id.text, rest.length);
  const onward = node.next.flatMap(({ target }) => target?.text ?? []);
  const added = rest.map((transform, index) => {
    const next = index + 1 < ids.length ? ids.slice(index + 1, index + 2) : onward;
    return { id: ids[index] ?? '', type: 'transform', transform, ...(next.length > 0 && { next }) };
  });
  return unsafeFix(
    `Split into ${rest.length + 1} nodes`,
    setScalar(scalar, first),
    setKey(node, 'next', ids.slice(0, 1)),
    edits.insertAfter(place.index, added),
  );
}
