import { applyEdits } from '../edit/text-edit';
import { jsonSlips } from './json-slips';
import { CURLY_MESSAGE, type Mask, problem } from './mask';
import type { Range } from './read-yaml';

/** What keeps YAML from reading a curly string inside brackets as one scalar. */
const SPLITS = /^"|[,[\]{}]|:\s|\s#/;

/** YAML takes a comment in JSON for part of a key, and splits a curly string at its commas, often with no error. */
export function jsonMask(text: string): Mask | undefined {
  if (!/^\s*[{/]/.test(text) || !/[“”„‘]|\/[/*]/.test(text)) return undefined;
  const { comments, curlyStrings, isOtherwiseJson } = jsonSlips(text);
  if (!isOtherwiseJson) return undefined;
  const sourceOf = ({ start, end }: Range): string => text.slice(start, end);
  const parses = (at: Range): boolean => !SPLITS.test(sourceOf(at)) && !/^:\S/.test(text.slice(at.end, at.end + 2));
  return {
    text: applyEdits(text, [
      ...comments.map((at) => ({ ...at, text: sourceOf(at).replace(/[^\r\n]/g, ' ') })),
      ...curlyStrings.map((at) => ({ ...at, text: `"${'x'.repeat(at.end - at.start - 2)}"` })),
    ]),
    problems: [
      ...comments.map((at) => problem('json-comment', at, 'A comment in YAML starts with #.', 'none')),
      ...curlyStrings.map((at) => ({ ...problem('curly-quotes', at, CURLY_MESSAGE, 'none'), parses: parses(at) })),
    ],
    clearsUpTo: 0,
  };
}
