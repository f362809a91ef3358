import type { TestCase } from '../readers/reader';
import { type Claim, claimOf, isLink, isResponse } from './claim';
import { isSameClaim, vocabularyOf } from './same-claim';
import { stemOf, tokensOf, wordSet } from './words';

/** Stems that turn or narrow what a test claims. */
const QUALIFIER = /^(not|-?\d.*|invalid|disabl|off|fail|legacy|old|except|only|as|todo|skip|mock|sometim|rarely)$/;
/** In the name of a group, these only say what kind of code is tested. */
const KINDS = wordSet('api route service controller handler component module class suite');
const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE) (?=\/)/;
/** Each group that may be left out doubles a test's readings. */
const MOST_GROUPS = 3;
const LONGEST_SUBJECT = 2;

interface Reading {
  readonly test: TestCase;
  readonly claim: Claim;
}

/** What the tests of one run claim, by their names. */
export class TestClaims {
  private readonly readings = new Map<string, Reading[]>();
  private readonly vocabularies: readonly { test: TestCase; words: ReadonlySet<string> }[];

  constructor(tests: readonly TestCase[]) {
    this.vocabularies = tests.map((test) => {
      const claims = sentencesOf(test).map(claimOf);
      for (const claim of claims) this.add({ test, claim });
      return { test, words: new Set(claims.flatMap((claim) => claim.words)) };
    });
  }

  stating(text: string): TestCase[] {
    const wanted = claimOf(text);
    const candidates = this.readings.get(vocabularyOf(wanted)) ?? [];
    return [...new Set(candidates.filter(({ claim }) => isSameClaim(claim, wanted)).map(({ test }) => test))];
  }

  /** The tests that share the most words with a text. They are shown, and never count as evidence. */
  nearest(text: string): TestCase[] {
    const wanted = new Set(claimOf(text).words);
    const scored = this.vocabularies.flatMap(({ test, words }) => {
      const shared = [...words].filter((word) => wanted.has(word)).length;
      return shared > 0 ? [{ test, score: shared / (words.size + wanted.size - shared) }] : [];
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, 3)
      .map(({ test }) => test);
  }

  private add(reading: Reading): void {
    const vocabulary = vocabularyOf(reading.claim);
    const alike = this.readings.get(vocabulary) ?? [];
    alike.push(reading);
    this.readings.set(vocabulary, alike);
  }
}

/** The ways to read a test: its title after any of its groups, each taken whole. One that qualifies it always stays. */
function sentencesOf(test: TestCase): string[] {
  const [title = '', ...labels] = test.name.split(': ').reverse();
  const groups = [...test.suites.map(lastPart), ...labels.reverse()];
  let sentences = [title, ...withoutSubject(title)];
  for (const [depth, group] of groups.reverse().entries()) {
    const within = (name: string): string[] => sentences.map((sentence) => `${name}, ${sentence}`);
    const tokens = tokensOf(group.replace(HTTP_METHOD, ''));
    const topic = tokens.filter((token) => !KINDS.has(token)).join(' ');
    if (qualifies(tokens)) sentences = within(group);
    else if (depth < MOST_GROUPS) sentences = [...sentences, ...[...new Set([group, topic])].flatMap(within)];
  }
  return sentences;
}

/** A criterion such as "Returns 401" leaves its subject to the plan around it. */
function withoutSubject(title: string): string[] {
  const tokens = tokensOf(title);
  const verb = tokens.findIndex((token) => isResponse(stemOf(token)));
  const subject = tokens.slice(0, Math.max(0, verb));
  const { length } = claimOf(subject.join(' ')).words;
  return length > 0 && length <= LONGEST_SUBJECT && !qualifies(subject) ? [tokens.slice(verb).join(' ')] : [];
}

function qualifies(tokens: readonly string[]): boolean {
  // A link at the end, as in "sign in", opens no condition.
  return tokens.slice(0, -1).some(isLink) || tokens.some((token) => QUALIFIER.test(stemOf(token)));
}

/** Of a path or a qualified class, only the last part says what is tested. */
function lastPart(name: string): string {
  if (/\s/.test(name)) return name;
  const parts = name.replace(/(\.(test|spec))?\.[cm]?[jt]sx?$/, '').split(/[./](?!\d)/);
  return parts.at(-1) ?? name;
}
