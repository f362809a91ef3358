import { NONE } from '../../../base/lists';
import type { Fields } from '../../../syntax/fields';
import { inDoubt, markOf, membersOf } from '../../../syntax/tree';
import type { Inspected } from '../../../workflow/lowering';
import type { MissingKey, SchemaIssue } from '../../../workflow/schema/issue';
import { type ObjectShape, shapeOf, type VariantsShape } from '../../../workflow/schema/shape';
import { inferVariant, writtenVariant } from '../../../workflow/schema/variants';
import { nodeSchema } from '../schema/node';
import { overrule, tolerate } from './tolerance';

interface Need {
  /** Any one will do. */
  readonly keys: readonly [string, ...string[]];
  readonly consequence: string;
  readonly when?: (fields: Fields) => boolean;
}

/** Victor loads a node that has nothing but an id. These are the keys without which it is of no use. */
const NEEDS: Readonly<Record<string, readonly Need[]>> = {
  agent: [{ keys: ['goal'], consequence: 'The agent runs with an empty goal.' }],
  compute: [{ keys: ['handler', 'tools'], consequence: 'It does nothing, and its output is a fixed status object.' }],
  condition: [
    { keys: ['branches'], consequence: 'The run ends there, and reports success.' },
    { keys: ['condition'], consequence: 'It always gives `false`.', when: (fields) => fields.has('branches') },
  ],
  parallel: [{ keys: ['parallel_nodes'], consequence: 'It runs nothing.' }],
  hitl: [
    { keys: ['prompt'], consequence: 'The person is asked an empty question.' },
    {
      keys: ['choices'],
      consequence: '`victor workflow validate` fails a choice that has none.',
      when: (fields) => fields.string('hitl_type') === 'choice',
    },
  ],
};

/** The key that is not read, by the one that wins over it. */
const RIVALS: Readonly<Record<string, readonly [winner: string, loser: string]>> = {
  agent: ['timeout_seconds', 'timeout'],
  compute: ['inputs', 'input_mapping'],
};

const variants = (): VariantsShape => shapeOf(nodeSchema()) as VariantsShape;
const standsFor = (issue: SchemaIssue, key: string): boolean => issue.kind === 'unknown' && issue.meant?.word === key;

/** What is wrong with a node's keys, one issue for each cause. `type` is nothing where Victor knows no such type. */
export function nodeIssues(inspected: Inspected, type: string | undefined): readonly SchemaIssue[] {
  const { part, fields } = inspected;
  const issues = tolerate(part);
  const shape = writtenVariant(variants(), fields);
  if (!type || !shape || !fields.mapping) return issues.filter(({ kind }) => kind !== 'unknown');
  const untyped = fields.entry('type') ? undefined : untypedIssues(issues, inspected, shape);
  if (untyped) return untyped;

  const [winner = '', loser = ''] = RIVALS[type] ?? [];
  const lost = fields.entry(winner) && fields.entry(loser);
  const read = lost ? overrule(issues, lost, `\`${winner}\``) : issues;
  const all = fields.has('goal') ? read : read.map((issue) => asGoal(issue, shape));
  if (!inDoubt(fields.mapping)) all.push(...(NEEDS[type] ?? []).flatMap((need) => unmet(need, all, inspected, shape)));
  return all.length > 0 ? all : NONE;
}

/** A node of another type that does not say so has that one fault, not an unknown key on every line. */
function untypedIssues(issues: SchemaIssue[], inspected: Inspected, agent: ObjectShape): SchemaIssue[] | undefined {
  const { fields } = inspected;
  const misspelt = issues.find((issue) => standsFor(issue, 'type'));
  const inferred = fields.has('goal') ? undefined : inferVariant(variants(), fields);
  if (!misspelt && (inferred === undefined || inferred === 'agent')) return undefined;
  const consequence = 'Victor takes it for an agent, and ignores the keys of any other type.';
  const cause = misspelt ?? missing('type', inspected, agent, { consequence, essential: false, inferred });
  return [...issues.filter(({ kind }) => kind !== 'unknown' && kind !== 'ignored'), cause ?? []].flat();
}

/** With no goal beside them, `instructions` are the goal under a wrong name. */
function asGoal(issue: SchemaIssue, shape: ObjectShape): SchemaIssue {
  const goal = shape.fields.get('goal');
  if (!goal || issue.kind !== 'ignored' || issue.entry.key.text !== 'instructions') return issue;
  const meant = { word: 'goal', certain: true, shape: goal, isPresent: false };
  return { kind: 'unknown', at: issue.at, grade: 'warning', entry: issue.entry, shape, meant, among: undefined };
}

function unmet(need: Need, issues: readonly SchemaIssue[], inspected: Inspected, shape: ObjectShape): MissingKey[] {
  const { fields } = inspected;
  const isAccountedFor = (key: string): boolean =>
    isFilled(fields, key) || issues.some((issue) => standsFor(issue, key) || ('node' in issue && issue.key === key));
  if (need.keys.some(isAccountedFor) || need.when?.(fields) === false) return [];
  const [key, ...alternatives] = need.keys;
  const issue = missing(key, inspected, shape, { consequence: need.consequence, essential: true, alternatives });
  return issue ? [issue] : [];
}

function missing(
  key: string,
  { part, fields }: Inspected,
  { fields: shapes }: ObjectShape,
  { consequence, ...rest }: Partial<MissingKey> & { consequence: string; essential: boolean },
): MissingKey | undefined {
  const [shape, owner, entry] = [shapes.get(key), fields.mapping, fields.entry(key)];
  const at = entry ? markOf(entry) : part.mark;
  const grade = { severity: 'warning', consequence } as const;
  return shape && owner && { kind: 'missing', at, grade, key, shape, owner, entry, alternatives: [], ...rest };
}

function isFilled(fields: Fields, key: string): boolean {
  const node = fields.has(key) ? fields.node(key) : undefined;
  return node !== undefined && (node.kind === 'scalar' ? node.text.trim() !== '' : membersOf(node).length > 0);
}
