import type { Severity } from '../../workflow/finding';
import { type FileResult, newFindings } from '../result';
import { inert } from '../terminal-text';
import { approvalNotice, summaryOf } from './summary';

const LEVELS: Readonly<Record<Severity, string>> = {
  critical: 'error',
  error: 'error',
  warning: 'warning',
  info: 'notice',
};

const escaped = (text: string, special: RegExp): string => inert(text).replace(special, encodeURIComponent);

function annotation(level: string, properties: Readonly<Record<string, string | number>>, message: string): string {
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${level} ${pairs.join(',')}::${escaped(message, /[%\r\n]/g)}`;
}

/** GitHub Actions' workflow commands. */
export function githubReport(files: readonly FileResult[]): string {
  const lines = files.flatMap((result) => {
    const file = result.path;
    const notice = approvalNotice(result);
    return [
      ...newFindings(result).map(({ severity, rule, message, suggestion, range: { start, end } }) => {
        // GitHub takes columns only for a range on one line.
        const columns = start.line === end.line && { col: start.character + 1, endColumn: end.character + 1 };
        const place = { file, line: start.line + 1, endLine: end.line + 1, ...columns, title: rule };
        return annotation(LEVELS[severity], place, `${message} ${suggestion}`);
      }),
      ...(notice === undefined ? [] : [annotation('error', { file, title: 'approval' }, notice)]),
    ];
  });
  return `${[...lines, summaryOf(files)].join('\n')}\n`;
}
