import { distance } from 'fastest-levenshtein';

export interface Spelling {
  readonly word: string;
  /** One slip away, with no rival. */
  readonly certain: boolean;
}

/** After this many comparisons an index is cheaper than another scan. */
const SCAN_BUDGET = 50_000;
const LONGEST_WORD = 100;

const normalised = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');
const digitsOf = (word: string): string => word.replace(/\D/g, '');

/** Finds what a misspelt name was meant to be. Thousands of look-ups among thousands of names stay linear. */
export class Speller {
  private readonly words: readonly string[];
  private comparisons = 0;
  private plainWords: readonly string[] | undefined;
  private byDeletion: Map<string, number[]> | undefined;

  constructor(words: Iterable<string>) {
    this.words = [...words];
  }

  nearest(written: string): Spelling | undefined {
    if (written.length > LONGEST_WORD) return undefined;
    const plain = normalised(written);
    const plainWords = (this.plainWords ??= this.words.map(normalised));
    const reach = plain.length < 3 ? 0 : plain.length < 6 ? 1 : plain.length < 12 ? 2 : 3;
    let best: { word: string; slips: number; rivals: number } | undefined;
    for (const index of this.candidates(plain, plainWords)) {
      const [word = '', other = ''] = [this.words[index], plainWords[index]];
      if (Math.abs(other.length - plain.length) > reach || word === written) continue;
      const slips = slipsBetween(plain, other);
      if (slips > reach || (best && slips > best.slips)) continue;
      if (best?.slips === slips) best.rivals++;
      else best = { word, slips, rivals: 0 };
    }
    if (!best) return undefined;
    // `step3` is no slip for `step2`, and in a short word one letter makes another word.
    const isSlip = best.slips === 0 || (best.slips === 1 && Math.max(plain.length, best.word.length) >= 4);
    return { word: best.word, certain: isSlip && best.rivals === 0 && digitsOf(written) === digitsOf(best.word) };
  }

  private candidates(plain: string, plainWords: readonly string[]): Iterable<number> {
    this.comparisons += plainWords.length;
    if (this.comparisons <= SCAN_BUDGET || plainWords.length <= LONGEST_WORD) return plainWords.keys();
    const index = (this.byDeletion ??= deletionIndex(plainWords));
    return new Set(deletionsOf(plain).flatMap((form) => index.get(form)?.slice(0, 20) ?? []));
  }
}

export const nearestSpelling = (written: string, words: Iterable<string>): Spelling | undefined =>
  new Speller(words).nearest(written);

/** The nearest spelling, unless the written word is a known synonym. A synonym is a guess, never a certainty. */
export function intendedWord(
  written: string,
  words: readonly string[],
  synonyms: Readonly<Record<string, string>> = {},
): Spelling | undefined {
  const spelling = nearestSpelling(written, words);
  const key = Object.hasOwn(synonyms, written) ? written : written.toLowerCase();
  const synonym = Object.hasOwn(synonyms, key) ? synonyms[key] : undefined;
  return synonym === undefined || (spelling?.certain && spelling.word === synonym)
    ? spelling
    : { word: synonym, certain: false };
}

/** Edit distance, with two swapped neighbours as one slip. */
function slipsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2) ? 1 : 2;
}

/** Two words one slip apart share one of these forms. */
function deletionsOf(word: string): string[] {
  return [
    word,
    ...Array.from({ length: Math.min(word.length, LONGEST_WORD) }, (_, at) => word.slice(0, at) + word.slice(at + 1)),
  ];
}

function deletionIndex(words: readonly string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  words.forEach((word, position) => {
    for (const form of deletionsOf(word)) {
      const sharing = index.get(form);
      if (sharing) sharing.push(position);
      else index.set(form, [position]);
    }
  });
  return index;
}
