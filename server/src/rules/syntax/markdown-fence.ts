import { nextLineStart } from '../../syntax/lines';
import { startOf } from '../../syntax/tree';
import { safeFix } from '../../workflow/finding';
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
    const edits = fences.map(({ at }) => ({
      start: startOf(at),
      end: nextLineStart(file.document.text, startOf(at)),
      text: '',
    }));
    report({
      at: first.at,
      message: first.message,
      suggestion: 'Remove it.',
      fixes: () => [safeFix('Remove the fence', edits)],
    });
  },
};
