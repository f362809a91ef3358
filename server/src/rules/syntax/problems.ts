import type { ProblemKind, SyntaxProblem } from '../../syntax/problem';
import type { WorkflowFile } from '../../workflow/model';

export function problemsOf({ document }: WorkflowFile, ...kinds: ProblemKind[]): SyntaxProblem[] {
  return document.problems.filter(({ kind }) => kinds.includes(kind));
}

export const REFUSED = 'The engine cannot read the file.';
