import { type Claim, type Condition, isResponse } from './claim';
import { wordSet } from './words';

/** After these comes a place or an occasion, and never the one to whom something is done. */
const PLACE_LINKS = wordSet('on in at upon during');

/** Equal for any two claims that are the same, so it finds the few that are worth comparing. */
export function vocabularyOf({ words }: Claim): string {
  return words
    .filter((word) => word !== 'by')
    .sort()
    .join(' ');
}

/**
 * Whether two claims have the same words in the same roles. Whole conditions may move, and the voice may change.
 * A number or a negation stays with the words that it belongs to, and so do subject and object.
 */
export function isSameClaim(a: Claim, b: Claim): boolean {
  if (a.words.length === 0) return false;
  if (equal(a.words, b.words)) return keepsVoice(a, b) && keepsVoice(b, a);
  if (equal(a.statement, b.statement)) return sameConditions(a.conditions, b.conditions);
  return hasSubjectAsCondition(a, b) || hasSubjectAsCondition(b, a);
}

/** "The sender is blocked" is not "the sender blocks". */
function keepsVoice(a: Claim, b: Claim): boolean {
  return a.passives.every((verb) => b.participles.includes(verb));
}

/** "Returns 401 on login", against "login returns 401". */
function hasSubjectAsCondition({ statement, conditions }: Claim, other: Claim): boolean {
  const responds = isResponse(statement.find((word) => word !== 'not'));
  return conditions.some((subject) => {
    if (!responds && !PLACE_LINKS.has(subject.link)) return false;
    const rest = conditions.filter((condition) => condition !== subject);
    return equal([...subject.words, ...statement], other.statement) && sameConditions(rest, other.conditions);
  });
}

/** Conditions that change places must take their links along, or they have traded roles. */
function sameConditions(a: readonly Condition[], b: readonly Condition[]): boolean {
  const bare = ({ words }: Condition): string => words.join(' ');
  const linked = (condition: Condition): string => `${condition.link} ${bare(condition)}`;
  if (equal(a.map(bare), b.map(bare))) return true;
  return new Set(a.map(({ link }) => link)).size === a.length && equal(a.map(linked).sort(), b.map(linked).sort());
}

function equal(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((word, index) => word === b[index]);
}
