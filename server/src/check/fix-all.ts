import { applyEdits, type TextEdit } from '../syntax/edit/text-edit';
import { lastAtOrBefore } from '../syntax/search';
import type { Finding, Fix } from '../workflow/finding';
import type { Analysis } from './analysis';

export interface AppliedFix {
  readonly rule: string;
  readonly title: string;
  readonly safe: boolean;
}

export interface Fixed {
  /** Of the fixed text. */
  readonly analysis: Analysis;
  readonly applied: readonly AppliedFix[];
}

/** A backstop only: fixing stops by itself when a text comes round again. */
const MOST_ROUNDS = 1000;

/**
 * Applies fixes until none is left. Each round takes one rule, so that a cause is mended before anything is done
 * about its effects, and safe fixes always come first.
 */
export function fixAll(original: Analysis, { unsafe = false } = {}): Fixed {
  const analysis = original.fork();
  const applied: AppliedFix[] = [];
  const seen = new Set([fingerprint(analysis.text)]);
  const stuck = new Set<string>();
  // Writing such a file back would lose the bytes that could not be decoded.
  const rounds = original.facts.undecodable || !original.format ? 0 : MOST_ROUNDS;
  for (let round = 0; round < rounds; round++) {
    const batch = nextBatch(analysis, stuck, true) ?? (unsafe ? nextBatch(analysis, stuck, false) : undefined);
    if (!batch) break;
    const { text, document } = analysis;
    const problems = document.problems.length;
    const fixed = applyEdits(
      text,
      batch.fixes.flatMap(({ edits }) => edits),
    );
    analysis.update(fixed);
    if (seen.has(fingerprint(fixed)) || (batch.layer !== 'syntax' && document.problems.length > problems)) {
      stuck.add(batch.rule);
      analysis.update(text);
      continue;
    }
    seen.add(fingerprint(fixed));
    for (const { title, safe } of batch.fixes) applied.push({ rule: batch.rule, title, safe });
  }
  return { analysis, applied };
}

function nextBatch(
  analysis: Analysis,
  stuck: ReadonlySet<string>,
  safe: boolean,
): { rule: string; layer: string; fixes: Fix[] } | undefined {
  const isBroken = analysis.document.problems.some(({ doubt }) => doubt !== 'none');
  const pick = (finding: Finding): Fix | undefined => {
    if (safe) return finding.fixes().find((fix) => fix.safe);
    // A guess is not worth making for what may be intended, nor on a structure that broken text leaves in doubt.
    return finding.severity === 'info' || (isBroken && finding.layer !== 'syntax') ? undefined : finding.fixes()[0];
  };
  for (const { id, layer } of analysis.rules) {
    if (stuck.has(id)) continue;
    const fixes = compatible(
      analysis.findings.flatMap((finding) => (finding.rule === id ? (pick(finding) ?? []) : [])),
    );
    if (fixes.length > 0) return { rule: id, layer, fixes };
  }
  return undefined;
}

/** As many of the fixes as can be applied at once. The others get their turn in a later round. */
function compatible(fixes: readonly Fix[]): Fix[] {
  const taken: TextEdit[] = [];
  const texts = new Set<string>();
  const keyOf = (edit: TextEdit): string => `${edit.start} ${edit.text}`;
  const clashes = (edit: TextEdit): boolean => {
    const nearest = taken[lastAtOrBefore(taken, edit.end, ({ start }) => start)];
    if (!nearest || nearest.end < edit.start) return false;
    return texts.has(keyOf(edit)) || !(addsListItem(nearest) && addsListItem(edit));
  };
  return fixes.filter(({ edits }) => {
    if (edits.some(clashes)) return false;
    for (const edit of edits) {
      taken.splice(lastAtOrBefore(taken, edit.start, ({ start }) => start) + 1, 0, edit);
      texts.add(keyOf(edit));
    }
    return true;
  });
}

/** Different items can be added at one place of a block list in any order. */
const addsListItem = ({ start, end, text }: TextEdit): boolean => start === end && /^\r?\n\s*- /.test(text);

/** Keeping every version of a large text would take too much memory. */
function fingerprint(text: string): string {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length} ${hash}`;
}
