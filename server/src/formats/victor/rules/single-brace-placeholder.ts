import { replaceInside } from '../../../syntax/edit/replace';
import { spansInside } from '../../../syntax/inside-scalar';
import { fixOf } from '../../../workflow/finding';
import type { WorkflowFile } from '../../../workflow/model';
import { quote } from '../../../workflow/wording';
import { fieldsOf } from '../lower/fields';
import { singleBraces } from '../lower/state';
import type { VictorRule } from '../model';
import { goalExample } from './example';
import { keysOf } from './keys';
import { placeOf } from './place';

export const singleBracePlaceholder: VictorRule = {
  id: 'single-brace-placeholder',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A goal names a key in single braces.',
  explanation:
    'The graph engine fills in only `{{key}}`. The walker fills in `{key}`, and only for keys of `input_mapping`. Inside a path or code the braces may be meant as they are, and the finding is information.',
  example: goalExample('Answer the urgent ones in «{sort}».', 'Answer the urgent ones in {{sort}}.'),
  node(node, { report }) {
    if (node.type !== 'agent' || !node.prose.some(({ text }) => text.includes('{'))) return;
    const fields = fieldsOf(node);
    const goal = fields.scalar('goal');
    if (!goal) return;
    const [inside, local] = [spansInside(goal), fields.map('input_mapping').entries];
    for (const { text: key, offset = 0 } of singleBraces(goal)) {
      const [from, to] = [offset - 1, offset + key.length + 1];
      const isProduced = (file: WorkflowFile): boolean => {
        const workflow = placeOf(node, file)?.workflow;
        return workflow !== undefined && keysOf(workflow).produced.has(key);
      };
      const mayBeLiteral = !local.has(key) && /[\w/\\`@}]/.test(goal.text.charAt(from - 1));
      report({
        at: inside(from, to),
        severity: mayBeLiteral ? 'info' : undefined,
        message: `${quote(`{${key}}`)} reaches the model as it is written.`,
        consequence: local.has(key) ? 'Only the walker fills it in; the graph engine does not.' : undefined,
        suggestion: `Write ${quote(`{{${key}}}`)}.`,
        fixes(file) {
          const isSafe = !mayBeLiteral && !local.has(key) && isProduced(file);
          return [fixOf(`Change to ${quote(`{{${key}}}`)}`, isSafe, replaceInside(goal, from, to, `{{${key}}}`))];
        },
      });
    }
  },
};
