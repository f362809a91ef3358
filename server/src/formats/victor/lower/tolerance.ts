import { PYYAML } from '../../../syntax/dialect';
import { contains, type Entry, membersOf, type SyntaxNode } from '../../../syntax/tree';
import type { Part } from '../../../workflow/model';
import type { InvalidValue, OutOfRange, SchemaIssue, UnknownKey, WrongType } from '../../../workflow/schema/issue';
import type { KeyGrade } from '../../../workflow/schema/key';
import { optionsOf } from '../../../workflow/schema/shape';
import { REFUSED_UNLESS_EMPTY, UNCHECKED } from '../schema/keys';
import { EXECUTION_TARGETS } from '../schema/node';

/** What comes of writing another name for one of these keys. */
const LOSSES = new Map([
  ['tools', 'The restriction is lost: an agent keeps every tool of its role.'],
  ['next', 'Victor ignores it, and the order of the list decides what follows.'],
  ['start_node', 'Victor ignores it, and starts at the first node.'],
  ['output', 'Victor ignores it, and stores the result under the node’s id.'],
  ['type', 'Victor ignores it, and takes the node for an agent.'],
]);

const BY_LETTER = 'Victor reads it letter by letter, and takes each letter for an id.';

/** A part's issues, graded by what Python lets through. A schema cannot say that. */
export function tolerate(part: Part): SchemaIssue[] {
  return part.issues.flatMap((issue): SchemaIssue[] => {
    const grade = issue.kind === 'unknown' ? lossOf(issue) : 'node' in issue ? gradeOf(issue, part) : issue.grade;
    return grade === 'off' ? [] : [{ ...issue, grade }];
  });
}

function lossOf({ meant, grade }: UnknownKey): KeyGrade | undefined {
  const consequence = meant && !meant.isPresent ? LOSSES.get(meant.word) : undefined;
  return consequence === undefined ? grade : { severity: 'warning', consequence };
}

function gradeOf(issue: WrongType | InvalidValue | OutOfRange, { names }: Part): KeyGrade | undefined {
  const { node, shape, key, grade, member } = issue;
  if (grade === REFUSED_UNLESS_EMPTY && isFalsy(node)) return UNCHECKED;
  if (key === 'metadata' && shape.kind === 'object' && node.kind === 'list' && isFalsy(node)) return UNCHECKED;
  if (node.kind !== 'scalar') return grade;
  const value = PYYAML.scalar(node);
  const isNodeName = names.some(({ scalar, namespace }) => scalar === node && namespace === 'node');
  if (isNodeName && shape.kind === 'list' && typeof value === 'string')
    return { severity: value.length === 1 ? 'warning' : 'error', consequence: BY_LETTER };
  // `non-text-id` and `invalid-constraint` judge these.
  if (isNodeName && shape.kind === 'scalar') return 'off';
  if (key === 'constraints' && member?.kind === 'entry') return 'off';
  if (optionsOf(shape)[0] === EXECUTION_TARGETS[0] && EXECUTION_TARGETS.includes(node.text.toLowerCase())) return 'off';
  const isLimit = grade === REFUSED_UNLESS_EMPTY && shape.kind !== 'object' && shape.kind !== 'record';
  return isLimit && (value === true || (typeof value === 'number' && value >= 1)) ? UNCHECKED : grade;
}

function isFalsy(node: SyntaxNode): boolean {
  return node.kind === 'scalar' ? !PYYAML.scalar(node) : membersOf(node).length === 0;
}

/** Where another key wins, the loser is never read, so nothing else is said about it. */
export function overrule(issues: readonly SchemaIssue[], loser: Entry, winner: string): SchemaIssue[] {
  const ignored = { because: `${winner} wins over it.` };
  const others = issues.filter(({ at }) => !contains(loser, at));
  return [...others, { kind: 'ignored', at: loser.key, grade: undefined, entry: loser, ignored }];
}
