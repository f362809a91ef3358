import { PYYAML } from '../../syntax/dialect';
import { SyntaxDocument } from '../../syntax/document';
import { doubleQuoted } from '../../syntax/edit/print';
import { applyEdits, insertAt, replaceSpan, type TextEdit } from '../../syntax/edit/text-edit';
import { rangesOf } from '../../syntax/parse/fences';
import { mayClose } from '../../syntax/parse/wrapped-quotes';
import type { SyntaxProblem } from '../../syntax/problem';
import { endOf, sourceOf, startOf } from '../../syntax/tree';
import { type Fix, unsafeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { goalExample } from '../example';
import { commentReport } from './json-reports';
import { REFUSED, yamlProblemsOf } from './problems';
import { pyYamlReports } from './pyyaml-reports';

/** Trying a repair parses the file again, which is too slow for a large one. */
const LARGEST_TRIED = 200_000;

export const invalidYaml: Rule = {
  id: 'invalid-yaml',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'The text is not valid YAML.',
  explanation:
    'No engine loads a file that its YAML reader rejects. Flowvet marks the first fault in each list item and still checks the others. A value that holds `: ` or starts with a symbol needs quotes. PyYAML, which reads `victor` files, also rejects an anchor that is defined twice, and a tab outside quotes, comments and block text.',
  consequence: REFUSED,
  example: goalExample('    goal: «Sort by: urgency»', '    goal: "Sort by: urgency"'),
  file(file, { format, facts, report }) {
    for (const problem of yamlProblemsOf(file, facts, 'invalid', 'unclosed-quote', 'needs-quotes', 'unknown-alias')) {
      const suggestion = problem.kind === 'needs-quotes' ? 'Put it in quotes.' : undefined;
      // PyYAML does read lone carriage returns.
      const consequence = file.document.isRefused ? 'Until then nothing else is checked.' : undefined;
      report({ at: problem.at, message: problem.message, consequence, suggestion, fixes: () => fixesFor(problem) });
    }
    const comments = yamlProblemsOf(file, facts, 'json-comment');
    const comment = commentReport(
      comments.map(({ at }) => at),
      comments[0]?.message,
    );
    if (comment) report({ ...comment, consequence: 'The engine rejects the file, or reads another structure.' });
    if (format.dialect === PYYAML && !facts.isJson) pyYamlReports(file.document).forEach(report);
  },
};

function fixesFor(problem: SyntaxProblem): (Fix | undefined | false)[] {
  const { kind, at } = problem;
  const written = sourceOf(at);
  if (kind === 'needs-quotes') return [unsafeFix('Put the value in quotes', replaceSpan(at, doubleQuoted(written)))];
  const { text } = at.item.source;
  if (/^\r[^\n]/.test(text.slice(endOf(at), endOf(at) + 2)))
    return [unsafeFix('End the lines in LF', withLineFeeds(text))];
  const tried = (title: string, edits: TextEdit[]): Fix | undefined =>
    cures(problem, edits) ? unsafeFix(title, edits) : undefined;
  // Closed too early, the rest of the value would pass for keys, which further fixes remove.
  if (kind === 'unclosed-quote')
    return [!mayClose(text.slice(startOf(at))) && tried('Close the quote', insertAt(endOf(at), written.charAt(0)))];
  const word = /^[\w$-]+(?= )/.exec(written)?.[0];
  return [word ? tried('Add the missing colon', insertAt(startOf(at) + word.length, ':')) : undefined];
}

function withLineFeeds(text: string): TextEdit[] {
  return rangesOf(text, /\r+\n|\r/g).map((range) => ({ ...range, text: '\n' }));
}

function cures({ at }: SyntaxProblem, edits: readonly TextEdit[]): boolean {
  const { text } = at.item.source;
  if (text.length > LARGEST_TRIED) return false;
  return new SyntaxDocument(applyEdits(text, edits)).problems.length < new SyntaxDocument(text).problems.length;
}
