import type { FileResult } from '../result';

/** JSON leaves some control characters as they are, and a terminal or a CI runner would obey them. */
export function printJson(value: unknown): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7F-\x9F\u202A-\u202E\u2066-\u2069]|#(?=#\[)/g, escape)}\n`;
}

export function jsonReport(files: readonly FileResult[]): string {
  return printJson({
    version: 1,
    files: files.map((file) => ({ ...file, text: undefined, awaitsApproval: undefined })),
  });
}
