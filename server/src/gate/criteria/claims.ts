import type { TestCase } from '../readers/reader';

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));

/** Words that leave a claim as it is. */
const FILLER = words(
  'a an the is are be it its that this of on for with when if given and should must shall will can does do ' +
    'test tests spec endpoint function method correctly properly successfully',
);
const NEGATIONS = words('not no never without cannot cant non none nor neither doesnt dont isnt arent wont shouldnt');
const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
/** A criterion that opens with one of these has left its subject out. */
const VERBS = words('return reject accept throw respond redirect show display send emit');
/** In the name of a group, these turn or narrow what its tests claim. They are in their canonical form. */
const QUALIFIER = /^(not|-?\d.*|invalid|disabl|off|fail|legacy|old|except|unless|when|with|if|given)$/;
const TOKEN = /(?<![\p{L}\d])-\d+(?:\.\d+)?|\d+(?:\.\d+)?|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\P{L}\p{Lu}]+|[<>!]=|[<>=%≤≥≠+]/gu;

function tokens(text: string): string[] {
  const plain = text
    .normalize('NFC')
    .replace(/n['’]t\b/gi, 'nt')
    .replace(/['’]s\b|(?<=\d),(?=\d{3})/g, '');
  return (plain.match(TOKEN) ?? []).map((token) => token.toLowerCase());
}

function canonical(word: string): string {
  if (NEGATIONS.has(word)) return 'not';
  if (NUMBERS.includes(word)) return String(NUMBERS.indexOf(word));
  const stem = word.replace(/ies$/, 'y').replace(/(?<=\p{L}{3})(ing|ed|es|e|(?<!s)s)$/u, '');
  // "note" must not become a negation.
  return stem === 'not' ? 'note' : stem;
}

/** The words that carry a sentence's or a name's meaning, in order. */
export function claimOf(text: string): string[] {
  return tokens(text)
    .filter((token) => !FILLER.has(token))
    .map(canonical);
}

export interface TestClaim {
  readonly test: TestCase;
  readonly title: readonly string[];
  /** The words of its groups, and of a label such as `auth:` before its title. */
  readonly context: readonly string[];
  /** Those of them that a claim cannot leave out. */
  readonly conditions: readonly string[];
}

export function testClaim(test: TestCase): TestClaim {
  const [title = '', ...labels] = test.name.split(': ').reverse();
  // Of a path or a qualified class, only the last part says what is tested.
  const groups = [...test.suites.map((suite) => (/\s/.test(suite) ? suite : lastPart(suite))), ...labels.reverse()];
  const qualifies = (group: string): boolean => tokens(group).some((token) => QUALIFIER.test(canonical(token)));
  return {
    test,
    title: claimOf(title),
    context: groups.flatMap(claimOf),
    conditions: groups.filter(qualifies).flatMap(claimOf),
  };
}

function lastPart(name: string): string {
  return (
    name
      .replace(/(\.(test|spec))?\.[cm]?[jt]sx?$/, '')
      .split(/[./](?!\d)/)
      .at(-1) ?? name
  );
}

/**
 * Whether a test says what a claim says: the same words, in the same order. So another number, a negation or a
 * swap of subject and object all count against it. Its groups may supply the claim's opening words.
 */
export function statesClaim({ title, context, conditions }: TestClaim, claim: readonly string[]): boolean {
  const shared = Math.min(title.length, claim.length);
  if (shared === 0) return false;
  for (let back = 1; back <= shared; back++) if (title.at(-back) !== claim.at(-back)) return false;
  if (!conditions.every((word) => claim.includes(word))) return false;
  const subject = title.slice(0, -shared);
  if (subject.length === 0) return isSubsequence(claim.slice(0, -shared), context);
  return VERBS.has(claim[0] ?? '') && subject.length <= 2 && !subject.some((word) => QUALIFIER.test(word));
}

function isSubsequence(wanted: readonly string[], available: readonly string[]): boolean {
  let found = 0;
  for (const word of available) if (word === wanted[found]) found++;
  return found === wanted.length;
}

/** The tests that share the most words with a claim. They are shown, and never count as evidence. */
export function nearestTests(claim: readonly string[], tests: readonly TestClaim[]): TestCase[] {
  const wanted = new Set(claim);
  const scored = tests.flatMap(({ test, title, context }) => {
    const own = new Set([...context, ...title]);
    const shared = [...own].filter((word) => wanted.has(word)).length;
    return shared > 0 ? [{ test, score: shared / (own.size + wanted.size - shared) }] : [];
  });
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .map(({ test }) => test);
}
