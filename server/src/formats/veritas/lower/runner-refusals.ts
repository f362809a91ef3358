import { groupBy } from '../../../base/lists';
import { CORE } from '../../../syntax/dialect';
import { Fields } from '../../../syntax/fields';
import type { SyntaxNode } from '../../../syntax/tree';
import type { SchemaIssue } from '../../../workflow/schema/issue';
import { PART_SCHEMAS } from '../runner/definition';
import { RUNNER_REFUSES } from '../schema/common';

export type PartNoun = keyof typeof PART_SCHEMAS;

/** A value, or with `lacks` a map and the key that it does not have. */
interface Place {
  readonly node: SyntaxNode;
  readonly lacks?: PropertyKey;
}

/** Makes an error of each issue that keeps `flowvet run` from starting. The runner's own schema says which do. */
export function withRunnerRefusals(issues: SchemaIssue[], noun: PartNoun, syntax: SyntaxNode): SchemaIssue[] {
  if (!issues.some(placeOf)) return issues;
  const faults = PART_SCHEMAS[noun].safeParse(ownValueOf(syntax)).error?.issues ?? [];
  const places = faults.map(({ path }) => placeAt(syntax, path));
  const refused = groupBy(places, ({ node }) => node);
  return issues.map((issue) => {
    const place = placeOf(issue);
    const isRefused = place && refused.get(place.node)?.some(({ lacks }) => lacks === place.lacks);
    return isRefused && issue.grade !== 'off' ? { ...issue, grade: RUNNER_REFUSES } : issue;
  });
}

/** Without the agents and steps, which are parts of their own and may be thousands. */
function ownValueOf(part: SyntaxNode): object {
  const own = [...new Fields(part, CORE).entries].filter(([key]) => key !== 'agents' && key !== 'steps');
  return Object.fromEntries(own.map(([key, { value }]) => [key, CORE.value(value)]));
}

function placeOf(issue: SchemaIssue): Place | undefined {
  if (issue.kind === 'missing')
    return issue.entry ? { node: issue.entry.value } : { node: issue.owner, lacks: issue.key };
  if (issue.kind === 'unknown') return issue.meant && { node: issue.entry.parent, lacks: issue.meant.word };
  return 'node' in issue ? { node: issue.node } : undefined;
}

function placeAt(node: SyntaxNode, [key, ...rest]: readonly PropertyKey[]): Place {
  if (key === undefined) return { node };
  const inner = node.kind === 'list' ? node.elements[Number(key)]?.value : new Fields(node, CORE).node(String(key));
  return inner ? placeAt(inner, rest) : { node, lacks: key };
}
