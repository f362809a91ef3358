import type { Analysis } from '../../check/analysis';
import { SyntaxDocument } from '../../syntax/document';
import { lineEnd, lineStart } from '../../syntax/lines';
import { membersAt } from '../../syntax/navigate';
import type { Member, Scalar } from '../../syntax/tree';
import type { Format } from '../../workflow/format';
import { Lowering } from '../../workflow/lowering';
import { type Extent, type Model, touches } from '../model';

/** Stands for the word that is being typed. */
export const PROBE = 'flowvet_cursor';

/** The file as it would be if the word at the cursor were finished. */
export interface Probe {
  readonly model: Model;
  /** Where `PROBE` starts. */
  readonly offset: number;
  readonly path: readonly Member[];
  /** The key or the value that holds it. */
  readonly scalar: Scalar;
  readonly isKey: boolean;
  /** The space that the cursor's colon or dash still lacks. */
  readonly lead: string;
  /** What had to follow the word for the text to parse. */
  readonly closer: string;
}

/** Kept between requests, so that each parses and lowers only the item that has changed. */
const lowerings = new WeakMap<Analysis, Lowering>();

const CLOSERS: readonly (readonly [opener: RegExp, closers: string[]])[] = [
  [/\{\{[^}]*$/, ['}}', '}}"', "}}'"]],
  [/"/, ['"', '"]']],
  [/'/, ["'", "']"]],
  [/\[/, [']']],
  [/\{/, ['}']],
];

/** Half-typed text has no tree where the cursor is, so the word is finished in a copy, and the copy is read. */
export function probeAt(analysis: Analysis, format: Format, word: Extent): Probe | undefined {
  const { text, facts } = analysis;
  const lowering = loweringFor(analysis, format);
  const { document } = lowering;
  const before = text.slice(lineStart(text, word.start), word.start);
  const lead = /^[\s-]*(?:-|[\w$]+:)$/.test(before) && !isInsideText(analysis, word.start) ? ' ' : '';
  const read = (closer: string): number => {
    document.update(text.slice(0, word.start) + lead + PROBE + closer + text.slice(word.end));
    return document.problems.filter(({ parses }) => !parses).length;
  };
  const closer = leastFaulty(closersFor(before + lead, text.slice(word.end, lineEnd(text, word.end)), analysis), read);
  read(closer);

  const offset = word.start + lead.length;
  const path = document.isRefused ? [] : membersAt(document.root, offset);
  const member = path.at(-1);
  const key = member?.kind === 'entry' && touches(member.key, offset) ? member.key : undefined;
  const scalar = key ?? member?.value;
  if (scalar?.kind !== 'scalar' || !scalar.text.includes(PROBE)) return undefined;
  const model = { file: { document, ...format.lower(lowering) }, format, facts };
  return { model, offset, path, scalar, isKey: key !== undefined, lead, closer };
}

function loweringFor(analysis: Analysis, format: Format): Lowering {
  const kept = lowerings.get(analysis);
  if (kept?.facts === analysis.facts && kept.format === format) return kept;
  const lowering = new Lowering(kept?.document ?? new SyntaxDocument(''), analysis.facts, format);
  lowerings.set(analysis, lowering);
  return lowering;
}

function isInsideText({ document }: Analysis, offset: number): boolean {
  const value = document.isRefused ? undefined : membersAt(document.root, offset).at(-1)?.value;
  return value?.kind === 'scalar' && (value.style === 'literal' || value.style === 'folded');
}

function closersFor(before: string, after: string, { facts }: Analysis): string[] {
  const mayBeKey = !facts.isJson && /^\s*(?:- +)*$/.test(before) && !/^\s*:/.test(after);
  const closers = CLOSERS.flatMap(([opener, each]) => (opener.test(before) ? each : []));
  // An open placeholder parses as it is, but is then no placeholder.
  const isOpenPlaceholder = /\{\{[^}]*$/.test(before) && !after.includes('}}');
  const likeliest = mayBeKey ? [': '] : isOpenPlaceholder ? ['}}'] : [];
  return [...new Set([...likeliest, '', ...closers, ...(facts.isJson ? [',', '",'] : [])])];
}

function leastFaulty(closers: readonly string[], faultsWith: (closer: string) => number): string {
  let best = { closer: '', faults: Infinity };
  for (const closer of closers) {
    const faults = faultsWith(closer);
    if (faults < best.faults) best = { closer, faults };
    if (faults === 0) break;
  }
  return best.closer;
}
