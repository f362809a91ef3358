import { join } from 'node:path';
import { expect } from 'vitest';
import type { Analysis } from '../../server/src/check/analysis';
import { openFile } from '../../server/src/project/open-workflow';
import { applyEdits } from '../../server/src/syntax/edit/text-edit';
import { endOf, sourceOf, startOf } from '../../server/src/syntax/tree';
import type { Finding } from '../../server/src/workflow/finding';
import { type Files, folderWith } from './folder';

export interface Setting {
  /** Where the file is in its project. */
  path?: string;
  /** The project's other files. */
  files?: Files;
  /** Forces a format in place of detection. */
  format?: string;
}

/** Checks a text as a file of a real project. */
export async function analyse(
  text: string,
  { path = 'workflow.yaml', files, format }: Setting = {},
): Promise<Analysis> {
  const folder = folderWith({ ...files, [path]: text });
  return (await openFile(join(folder, path), { format })).analysis;
}

export const unmarked = (text: string): string => text.replace(/[«»]/g, '');

/** The text with « and » around each of these findings. */
export function marked(text: string, findings: readonly Pick<Finding, 'at'>[]): string {
  const mark = (offset: number, sign: string) => ({ start: offset, end: offset, text: sign });
  return applyEdits(
    text,
    findings.flatMap(({ at }) => [mark(startOf(at), '«'), mark(endOf(at), '»')]),
  );
}

/** Each finding as `severity rule: underlined text`. */
export const summary = (findings: readonly Finding[]): string[] =>
  findings.map(({ severity, rule, at }) => `${severity} ${rule}: ${sourceOf(at)}`);

/** Asserts that a rule underlines exactly what « and » enclose. With no marks, that it stays silent. */
export async function expectMarks(rule: string, markedText: string, setting?: Setting): Promise<Finding[]> {
  const analysis = await analyse(unmarked(markedText), setting);
  expect(analysis.format, 'the text is taken for a workflow').toBeDefined();
  expect(analysis.findings.filter((finding) => finding.rule === 'rule-crashed')).toEqual([]);
  const findings = analysis.findings.filter((finding) => finding.rule === rule);
  expect(marked(analysis.text, findings)).toBe(markedText);
  return findings;
}

/** The text after one fix of a rule's first finding: the preferred fix, or the one whose title matches. */
export async function fixedBy(
  rule: string,
  text: string,
  { title = /./, ...setting }: Setting & { title?: RegExp } = {},
): Promise<string> {
  const analysis = await analyse(unmarked(text), setting);
  const fix = analysis.findings
    .find((finding) => finding.rule === rule)
    ?.fixes()
    .find((each) => title.test(each.title));
  if (!fix) throw new Error(`No fix for ${rule} matches ${title}. Findings: ${summary(analysis.findings).join('; ')}`);
  return applyEdits(analysis.text, fix.edits);
}
