import { uniqueBy } from '../../base/lists';
import type { TestCase } from '../readers/reader';
import { claimOf, isLink, isResponse } from './claim';
import { stemOf, tokensOf, wordSet } from './words';

/** Stems that turn or narrow what a test claims. */
const QUALIFIER = /^(not|-?\d.*|invalid|disabl|off|fail|legacy|old|except|only|as|todo|skip|mock|sometim|rarely)$/;
/** Each makes a condition of a name that has no "when" or "with". */
const STATES = wordSet(
  'empty blank null missing unknown wrong incorrect bad malformed duplicate expired stale locked deleted ' +
    'anonymous unauthenticated unauthorized unauthorised offline',
);
/** In the name of a group, these only say what kind of code is tested. */
const KINDS = wordSet('api route service controller handler component module class suite');
/** Groups with such names sort tests, and are no subject. */
const USUAL_CASES = new Set(claimOf('unit integration happy path success basic general behaviour behavior case').words);
/** These are no subject either, but only a test that states its own condition can do without them. */
const UNUSUAL_CASES = new Set(claimOf('error handling edge validation').words);
const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE) (?=\/)/;
/** Each group multiplies a test's readings. */
const MOST_GROUPS = 3;
const LONGEST_SUBJECT = 2;

export interface Sentence {
  readonly text: string;
  /** A subject or a group is left out between two parts of the text. */
  readonly hasGap: boolean;
}

/** A sentence that is built from the title outwards. */
interface Draft extends Sentence {
  /** The words left out so far. The test is about them, so no group further out may take their place. */
  readonly omitted: readonly string[];
}

/** The ways to read a test: its title after its nearest groups, each taken whole. One that qualifies it always stays. */
export function sentencesOf(test: TestCase): Sentence[] {
  const [title = '', ...labels] = test.name.split(': ').reverse();
  const groups = [...labels, ...test.suites.map(lastPart).reverse()];
  let drafts: Draft[] = [{ text: title, omitted: [], hasGap: false }, ...withoutSubject(title)];
  for (const [depth, group] of groups.entries()) drafts = within(group, drafts, depth < MOST_GROUPS);
  return uniqueBy(drafts, ({ text, hasGap }) => [text, hasGap]);
}

function within(group: string, drafts: readonly Draft[], isNear: boolean): Draft[] {
  const tokens = tokensOf(group.replace(HTTP_METHOD, ''));
  const topic = tokens.filter((token) => !KINDS.has(token)).join(' ');
  const { words } = claimOf(topic);
  const said = claimOf(group).words;
  return drafts.flatMap((draft) => {
    const hasGap = draft.omitted.some((word) => !said.includes(word));
    const after = (name: string): Draft =>
      hasGap
        ? { ...draft, text: `${name}, ${draft.text}`, hasGap }
        : { ...draft, text: `${name}, ${draft.text}`, omitted: [] };
    if (qualifies(tokens, draft.text)) return !hasGap || isCondition(tokens) ? [after(group)] : [];
    const without = { ...draft, omitted: [...draft.omitted, ...lostWithout(words, draft.text)] };
    return hasGap || !isNear ? [without] : [without, ...[...new Set([group, topic])].map(after)];
  });
}

/** The words of a group that a sentence would be the poorer without. */
function lostWithout(group: readonly string[], sentence: string): string[] {
  if (group.length === 0) return [];
  const { words, conditions } = claimOf(sentence);
  const sorts = (word: string): boolean => USUAL_CASES.has(word) || (conditions.length > 0 && UNUSUAL_CASES.has(word));
  return group.filter((word) => !words.includes(word) && !sorts(word));
}

/** A criterion such as "Returns 401" leaves its subject to the plan around it. */
function withoutSubject(title: string): Draft[] {
  const tokens = tokensOf(title);
  const verb = tokens.findIndex((token) => isResponse(stemOf(token)));
  const subject = tokens.slice(0, Math.max(0, verb));
  const { words } = claimOf(subject.join(' '));
  if (words.length === 0 || words.length > LONGEST_SUBJECT || qualifies(subject, '')) return [];
  return [{ text: tokens.slice(verb).join(' '), omitted: words, hasGap: false }];
}

function qualifies(tokens: readonly string[], sentence: string): boolean {
  const isNewState = (token: string): boolean => STATES.has(token) && !claimOf(sentence).words.includes(stemOf(token));
  // A link at the end, as in "sign in", opens no condition.
  return tokens.slice(0, -1).some(isLink) || tokens.some((token) => QUALIFIER.test(stemOf(token)) || isNewState(token));
}

function isCondition(tokens: readonly string[]): boolean {
  return claimOf(tokens.join(' ')).statement.length === 0;
}

/** Of a path or a qualified class, only the last part says what is tested. */
function lastPart(name: string): string {
  if (/\s/.test(name)) return name;
  const parts = name.replace(/(\.(test|spec))?\.[cm]?[jt]sx?$/, '').split(/[./](?!\d)/);
  return parts.at(-1) ?? name;
}
