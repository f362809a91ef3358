import type { SyntaxDocument } from '../../syntax/document';
import { pyYamlRefusals } from '../../syntax/parse/pyyaml-refusals';
import { sourceOf } from '../../syntax/tree';
import { safeFix } from '../../workflow/finding';
import type { Report } from '../../workflow/rule';
import { quote } from '../../workflow/wording';

/** In text that does not parse, the tokens cannot be trusted: an under-indented line even ends its quotes. */
export function pyYamlReports({ text, problems, whole: item }: SyntaxDocument): Report[] {
  if (problems.some(({ kind, parses, doubt }) => !parses && (doubt !== 'none' || kind === 'under-indented'))) return [];
  const { tabs, repeatedAnchors } = pyYamlRefusals(text);
  const reports = repeatedAnchors.map(({ at, first }): Report => ({
    at: { item, ...at },
    message: `The anchor ${quote(sourceOf({ item, ...at }))} is defined twice, which PyYAML does not allow.`,
    suggestion: 'Give this one, and the aliases below it, another name.',
    related: [{ at: { item, ...first }, message: 'It is first defined here.' }],
  }));
  if (!tabs[0]) return reports;
  const spaces = tabs.map((tab) => ({ ...tab, text: /^[\r\n]?$/.test(text.charAt(tab.end)) ? '' : ' ' }));
  return reports.concat({
    at: { item, ...tabs[0] },
    message: 'PyYAML allows a tab only inside quotes, comments and block text.',
    suggestion: 'Use a space.',
    fixes: () => [safeFix('Use spaces', spaces)],
  });
}
