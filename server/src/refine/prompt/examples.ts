import { structuredPatch } from 'diff';
import { fenced } from '../../base/text';
import { exampleTexts, type Rule } from '../../workflow/rule';

const MAX_EXAMPLES = 5;

/** The rules' own examples, each cut down to the lines that mend it. Those in the file's format come first. */
export function examplesOf(rules: readonly Rule[], format: string): string[] {
  const examples = rules.flatMap(({ id, example }) => (example ? [{ id, example }] : []));
  examples.sort((left, right) => +(right.example.format === format) - +(left.example.format === format));
  return examples.slice(0, MAX_EXAMPLES).flatMap(({ id, example }) => {
    const { faulty, mended } = exampleTexts(example);
    const lines = structuredPatch('', '', faulty, mended, '', '', { context: 2 }).hunks.flatMap((hunk) => hunk.lines);
    const title = example.format === format ? id : `${id}, in the ${example.format} format`;
    return lines.length > 0 ? [`${title}:\n${fenced(lines.join('\n'), 'diff')}`] : [];
  });
}
