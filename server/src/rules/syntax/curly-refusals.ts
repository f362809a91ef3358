import { SyntaxDocument } from '../../syntax/document';
import { doubleQuoted } from '../../syntax/edit/print';
import { applyEdits } from '../../syntax/edit/text-edit';
import type { SyntaxProblem } from '../../syntax/problem';
import { endOf, sourceOf, startOf } from '../../syntax/tree';
import { Lowering } from '../../workflow/lowering';
import { isNode, type Part, type WorkflowFile } from '../../workflow/model';
import type { RuleContext } from '../../workflow/rule';
import type { SchemaIssue } from '../../workflow/schema/issue';
import type { KeyGrade } from '../../workflow/schema/key';

const RULE_FOR = { type: 'wrong-type', value: 'invalid-value', range: 'out-of-range' } as const;

const unwrapped = (text: string): string => text.replace(/^[“”‘](.*)[“”’]$/s, '$1');

/**
 * The curly values for which the engine refuses the file. Every other rule reads them as they were meant, so here the
 * file is lowered once more as the engine reads it, with the quotes as part of each value.
 */
export function refusedAmong(
  problems: readonly SyntaxProblem[],
  { document }: WorkflowFile,
  context: RuleContext,
): SyntaxProblem[] {
  const { facts, format } = context;
  const edits = problems.map(({ at }) => ({ start: startOf(at), end: endOf(at), text: doubleQuoted(sourceOf(at)) }));
  const literal = new SyntaxDocument(applyEdits(document.text, edits));
  const { parts, workflows } = format.lower(new Lowering(literal, facts, format));
  const refused = [
    ...parts.flatMap(({ issues }) => issues.flatMap((issue) => refusedText(issue, context) ?? [])),
    ...workflows.flatMap(({ flow }) => flow.unknown.map(({ name }) => name.text)),
    ...unknownAgents(parts),
    ...(refuses(format.grades['unknown-role']) ? curlyRoles(parts) : []),
  ];
  const texts = new Set(refused.map(unwrapped));
  return problems.filter(({ at }) => texts.has(unwrapped(sourceOf(at))));
}

function refusedText(issue: SchemaIssue, { format: { grades } }: RuleContext): string | undefined {
  switch (issue.kind) {
    case 'type':
    case 'value':
    case 'range':
      return issue.node.kind === 'scalar' && refuses(issue.grade, grades[RULE_FOR[issue.kind]])
        ? issue.node.text
        : undefined;
    case 'missing':
      return refuses(issue.grade) ? issue.key : undefined;
    case 'unknown':
      return issue.grade && refuses(issue.grade) ? issue.entry.key.text : undefined;
    default:
      return undefined;
  }
}

/** The first grade that names a severity decides. The rules that are asked about are errors by themselves. */
function refuses(...grades: (KeyGrade | undefined)[]): boolean {
  const severities = grades.map((grade) => (typeof grade === 'object' ? grade.severity : grade));
  return ['error', 'critical'].includes(severities.find((severity) => severity !== undefined) ?? 'error');
}

/** A loader checks only the agent that a step names itself. */
function unknownAgents(parts: readonly Part[]): string[] {
  const defined = new Set(parts.flatMap(({ id }) => (id?.namespace === 'agent' ? [id.text] : [])));
  return parts.filter(isNode).flatMap(({ names, element, syntax }) => {
    const isSubStep = element?.parent.parent?.parent.parent !== undefined;
    const own = names.filter(({ namespace, scalar }) => namespace === 'agent' && scalar.parent?.parent === syntax);
    return isSubStep ? [] : own.map(({ text }) => text).filter((text) => !defined.has(text));
  });
}

function curlyRoles(parts: readonly Part[]): string[] {
  const roles = parts.flatMap(({ names }) => names.filter(({ namespace }) => namespace === 'role'));
  return roles.map(({ text }) => text).filter((text) => text !== unwrapped(text));
}
