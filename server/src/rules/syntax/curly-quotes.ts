import { doubleQuoted } from '../../syntax/edit/print';
import { replaceSpan } from '../../syntax/edit/text-edit';
import type { SyntaxProblem } from '../../syntax/problem';
import { contains, sourceOf } from '../../syntax/tree';
import { fixOf } from '../../workflow/finding';
import type { WorkflowFile } from '../../workflow/model';
import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { graphExample } from '../example';
import { problemsOf } from './problems';

export const curlyQuotes: Rule = {
  id: 'curly-quotes',
  layer: 'syntax',
  severity: 'error',
  summary: 'A value is wrapped in typographic quotes.',
  explanation:
    'Word processors turn `"` into `“` and `”`. YAML keeps those as part of the value, so a name no longer matches. In free text that is only a warning.',
  example: graphExample({ top: '\n<entry_point: «“sort”»\n>entry_point: "sort"' }),
  file(file, { report }) {
    const problems = problemsOf(file, 'curly-quotes');
    const harmful = problems.find((problem) => !problem.parses || !isProse(file, problem));
    const shown = harmful ?? problems[0];
    if (!shown) return;
    report({
      at: shown.at,
      severity: harmful ? undefined : 'warning',
      message: `${quote(sourceOf(shown.at))} is wrapped in curly quotes.`,
      consequence: shown.parses
        ? 'The engine takes them as part of the value.'
        : 'They protect nothing, so the engine cannot read the file.',
      suggestion: 'Use straight quotes.',
      related: problems.filter((problem) => problem !== shown).map(({ at }) => ({ at, message: 'So is this.' })),
      fixes: () => [
        fixOf(
          'Use straight quotes',
          harmful !== undefined,
          ...problems.map(({ at }) => replaceSpan(at, doubleQuoted(sourceOf(at).slice(1, -1)))),
        ),
      ],
    });
  },
};

function isProse({ parts }: WorkflowFile, { at }: SyntaxProblem): boolean {
  return parts.some(({ prose }) => prose.some((scalar) => scalar.item === at.item && contains(scalar, at)));
}
