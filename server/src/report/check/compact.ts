import { type FileResult, newFindings } from '../result';
import { inertLine } from '../terminal-text';
import { approvalNotice, placeOf, summaryOf } from './summary';

/** One line a finding, in the form that editors and `grep` expect. */
export function compactReport(files: readonly FileResult[]): string {
  const lines = files.flatMap((file) => {
    const notice = approvalNotice(file);
    return [
      ...newFindings(file).map(
        (finding) => `${placeOf(file.path, finding)}: ${finding.severity} [${finding.rule}] ${finding.message}`,
      ),
      ...(notice === undefined ? [] : [`${file.path}: ${notice}`]),
    ];
  });
  return `${[...lines, summaryOf(files)].map(inertLine).join('\n')}\n`;
}
