import type { Analysis } from '../../check/analysis';
import { lineEnd, lineStart } from '../../syntax/lines';
import { membersAt } from '../../syntax/navigate';
import type { Extent } from '../model';

/** One way to finish the word at the cursor. */
export interface Reading {
  /** What the text still lacks before the word: a space, or a list's dash. */
  readonly lead: string;
  /** What may have to follow it for the text to parse, the likeliest first. */
  readonly closers: readonly string[];
}

export const KEY_CLOSER = ': ';

const OPEN_PLACEHOLDER = /\{\{[^}]*$/;
const CLOSERS: readonly (readonly [opener: RegExp, closers: string[]])[] = [
  [OPEN_PLACEHOLDER, ['}}"', "}}'"]],
  [/"/, ['"', '"]', '"}']],
  [/'/, ["'", "']", "'}"]],
  [/\[/, [']']],
  [/\{/, ['}']],
];

/** A word that starts its line may be a key or an item of a list. Anywhere else there is one reading. */
export function readingsOf(analysis: Analysis, word: Extent): Reading[] {
  const { text, facts } = analysis;
  const line = text.slice(lineStart(text, word.start), word.start);
  const after = text.slice(word.end, lineEnd(text, word.end));
  const isBlockYaml = !facts.isJson && !isInsideText(analysis, word.start);
  const lead = isBlockYaml && /^[\s-]*(?:-|[\w$]+:)$/.test(line) ? ' ' : '';
  if (isBlockYaml && /^\s*(?:- +)*$/.test(line + lead) && /^\s*(?:#|$)/.test(after)) {
    return [
      { lead: line.includes('-') ? lead : '- ', closers: [''] },
      { lead, closers: [KEY_CLOSER] },
    ];
  }
  // An open placeholder parses as it is, but is then no placeholder.
  const likeliest = OPEN_PLACEHOLDER.test(line) && !after.includes('}}') ? ['}}'] : [];
  const closers = CLOSERS.flatMap(([opener, each]) => (opener.test(line) ? each : []));
  return [{ lead, closers: [...likeliest, '', ...closers, ...(facts.isJson ? [',', '",'] : [])] }];
}

function isInsideText({ document }: Analysis, offset: number): boolean {
  const value = document.isRefused ? undefined : membersAt(document.root, offset).at(-1)?.value;
  return value?.kind === 'scalar' && (value.style === 'literal' || value.style === 'folded');
}
