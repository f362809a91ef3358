import { clip } from '../workflow/wording';

const LONGEST_LINE = 2000;

/** Lines cut to a length on which any pattern is quick. */
export function shortLines(text: string): string[] {
  return text.split(/\r?\n/).map((line) => line.slice(0, LONGEST_LINE));
}

export function firstLine(text: string): string {
  return clip(text.trim().split(/\r?\n/, 1).join(''), 300);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

export function uniqueBy<T>(items: readonly T[], key: (item: T) => unknown): T[] {
  const firsts = new Map<string, T>();
  for (const item of items) {
    const id = JSON.stringify(key(item));
    if (!firsts.has(id)) firsts.set(id, item);
  }
  return [...firsts.values()];
}
