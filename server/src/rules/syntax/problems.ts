import type { ProblemKind, SyntaxProblem } from '../../syntax/problem';
import type { Facts } from '../../workflow/facts';
import type { WorkflowFile } from '../../workflow/model';
import { jsonErrorOf } from './json-error';

export function problemsOf({ document }: WorkflowFile, ...kinds: ProblemKind[]): SyntaxProblem[] {
  return document.problems.filter(({ kind }) => kinds.includes(kind));
}

/** As `problemsOf`, but none in a `.json` file that is not JSON: `invalid-json` names the cause there. */
export function yamlProblemsOf(file: WorkflowFile, facts: Facts, ...kinds: ProblemKind[]): SyntaxProblem[] {
  const problems = problemsOf(file, ...kinds);
  return problems.length > 0 && jsonErrorOf(file.document, facts) ? [] : problems;
}

export const REFUSED = 'The engine cannot read the file.';
