import { setScalar, setValue } from '../../../syntax/edit/replace';
import { type Fix, unsafeFix } from '../../../workflow/finding';
import type { WorkflowFile } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import { type Compound, compoundOf, respeltCondition } from '../expression/intent';
import type { VictorNode } from '../model';
import { placeOf } from './place';

/** Ways to say in Victor's grammar what a condition was meant to. */
export function conditionFixes(node: VictorNode, file: WorkflowFile): (Fix | undefined)[] {
  const scalar = node.decision?.scalar;
  if (!scalar) return [];
  const respelt = respeltCondition(scalar.text);
  if (respelt !== undefined) return [unsafeFix(`Change to ${quote(respelt)}`, setScalar(scalar, respelt))];
  const compound = compoundOf(scalar.text);
  return [compound && splitFix(compound, node, file)];
}

/** One condition node for each term. A negated term swaps its branches. */
function splitFix({ terms, needsAll }: Compound, node: VictorNode, file: WorkflowFile): Fix | undefined {
  const [yes, no] = ['true', 'false'].map((result) => node.branches.find(({ label }) => label === result));
  const [place, scalar] = [placeOf(node, file), node.decision?.scalar];
  if (!yes?.member || !yes.target || !no?.member || !no.target || !place || !scalar || !node.id) return undefined;
  const { edits } = place.workflow;
  const ids = edits.freeIds(node.id.text, terms.length - 1);
  const [whenTrue, whenFalse] = [yes.target.text, no.target.text];
  const [first, ...rest] = terms.map(({ text, negated }, index) => {
    const further = ids[index];
    const [holds, fails] = needsAll ? [further ?? whenTrue, whenFalse] : [whenTrue, further ?? whenFalse];
    return { condition: text, branches: negated ? { true: fails, false: holds } : { true: holds, false: fails } };
  });
  if (!first) return undefined;
  const added = rest.map((test, index) => ({ id: ids[index] ?? '', type: 'condition', ...test }));
  return unsafeFix(
    added.length > 0 ? `Split into ${terms.length} conditions` : `Test ${quote(first.condition)} and swap the branches`,
    setScalar(scalar, first.condition),
    first.branches.true === whenTrue ? [] : setValue(yes.member, first.branches.true),
    first.branches.false === whenFalse ? [] : setValue(no.member, first.branches.false),
    added.length > 0 ? edits.insertAfter(place.index, added) : [],
  );
}
