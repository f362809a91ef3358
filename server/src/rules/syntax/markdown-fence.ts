import { insertAt, type TextEdit } from '../../syntax/edit/text-edit';
import { nextLineStart } from '../../syntax/lines';
import { blockAmidProse, FENCE, PROSE_LINE, rangesOf } from '../../syntax/parse/fences';
import { startOf } from '../../syntax/tree';
import { type Fix, fixOf, safeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { problemsOf, REFUSED } from './problems';

export const markdownFence: Rule = {
  id: 'markdown-fence',
  layer: 'syntax',
  severity: 'critical',
  mandatory: true,
  summary: 'The workflow was pasted together with its Markdown fence.',
  explanation: 'The lines of backticks around a code block belong to the page or the chat that it came from.',
  consequence: REFUSED,
  example: { format: 'graph', text: `<«\`\`\`yaml»\n${graphExample({}).text}<\`\`\`\n` },
  file(file, { report }) {
    const fences = problemsOf(file, 'markdown-fence');
    const [first] = fences;
    if (!first) return;
    const { text } = file.document;
    const removal = fences.map(({ at }) => withoutLine(text, startOf(at)));
    report({
      at: first.at,
      message: first.message,
      suggestion: 'Remove it.',
      fixes: () => [unwrapAnswer(text) ?? safeFix('Remove the fence', removal)],
    });
  },
};

const withoutLine = (text: string, start: number): TextEdit => ({ start, end: nextLineStart(text, start), text: '' });

/** Where there are more blocks, it is a guess that the first is the workflow. */
function unwrapAnswer(text: string): Fix | undefined {
  const block = blockAmidProse(text);
  if (!block) return undefined;
  const [opening, closing] = block;
  const fences = rangesOf(text, FENCE);
  const prose = rangesOf(text, PROSE_LINE).filter(({ start }) => start < opening.start || start > closing.start);
  return fixOf(
    'Remove the fence, and make the text around it a comment',
    fences.length === 2,
    fences.map(({ start }) => withoutLine(text, start)),
    prose.flatMap(({ start }) => insertAt(start, '# ')),
  );
}
