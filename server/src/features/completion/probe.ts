import type { Analysis } from '../../check/analysis';
import { SyntaxDocument } from '../../syntax/document';
import { membersAt } from '../../syntax/navigate';
import type { Member, Scalar } from '../../syntax/tree';
import type { Format } from '../../workflow/format';
import { Lowering } from '../../workflow/lowering';
import { type Extent, type Model, touches } from '../model';
import type { Reading } from './readings';

/** Stands for the word that is being typed. */
export const PROBE = 'flowvet_cursor';

/** The file as it would be if the word at the cursor were finished. It holds until the next probe is made. */
export interface Probe {
  readonly model: Model;
  /** Where `PROBE` starts. */
  readonly offset: number;
  readonly path: readonly Member[];
  /** The key or the value that holds it. */
  readonly scalar: Scalar;
  readonly isKey: boolean;
  /** What was put after the word. */
  readonly closer: string;
  /** How many syntax errors the text then has. */
  readonly faults: number;
}

/** Kept between requests, so that each parses and lowers only the item that has changed. */
const lowerings = new WeakMap<Analysis, Lowering>();

/** Half-typed text has no tree where the cursor is, so the word is finished in a copy, and the copy is read. */
export function probeAt(analysis: Analysis, word: Extent, { lead, closers }: Reading): Probe | undefined {
  const { text, facts, format } = analysis;
  if (!format) return undefined;
  const lowering = loweringFor(analysis, format);
  const { document } = lowering;
  const read = (closer: string): number => {
    const finished = text.slice(0, word.start) + lead + PROBE + closer + text.slice(word.end);
    if (document.text !== finished) document.update(finished);
    return document.problems.filter(({ parses }) => !parses).length;
  };
  const closer = leastFaulty(closers, read);
  const faults = read(closer);

  const offset = word.start + lead.length;
  const path = document.isRefused ? [] : membersAt(document.root, offset);
  const member = path.at(-1);
  const key = member?.kind === 'entry' && touches(member.key, offset) ? member.key : undefined;
  const scalar = key ?? member?.value;
  if (scalar?.kind !== 'scalar' || !scalar.text.includes(PROBE)) return undefined;
  const model = { file: { document, ...format.lower(lowering) }, format, facts };
  return { model, offset, path, scalar, isKey: key !== undefined, closer, faults };
}

function loweringFor(analysis: Analysis, format: Format): Lowering {
  const kept = lowerings.get(analysis);
  if (kept?.facts === analysis.facts && kept.format === format) return kept;
  const lowering = new Lowering(kept?.document ?? new SyntaxDocument(''), analysis.facts, format);
  lowerings.set(analysis, lowering);
  return lowering;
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
