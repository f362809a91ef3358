import { removeMember } from '../../syntax/edit/remove';
import { sourceOf, writtenValue } from '../../syntax/tree';
import { safeFix, unsafeFix } from '../../workflow/finding';
import type { Rule } from '../../workflow/rule';
import { quote } from '../../workflow/wording';
import { sortExample } from '../example';

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  layer: 'syntax',
  severity: 'error',
  summary: 'A map has the same key twice.',
  explanation:
    'Strict readers refuse the file, and others silently keep the last value. It often means that a lost `- id:` line has fused two nodes.',
  consequence: 'The file is refused, or the first value is lost.',
  example: sortExample('\n<    «role»: planner'),
  part({ issues }, { report }) {
    for (const issue of issues) {
      if (issue.kind !== 'duplicate') continue;
      const { entry, earlier } = issue;
      report({
        at: issue.at,
        message: `The key ${quote(entry.key.text)} is here twice.`,
        suggestion: 'Keep one.',
        related: [{ at: earlier.key, message: 'It is first set here.' }],
        fixes() {
          const isSame = sourceOf(writtenValue(entry)) === sourceOf(writtenValue(earlier));
          if (isSame) return [safeFix('Remove the repeated key', removeMember(entry))];
          return [
            unsafeFix('Keep this value', removeMember(earlier)),
            unsafeFix('Keep the first value', removeMember(entry)),
          ];
        },
      });
    }
  },
};
