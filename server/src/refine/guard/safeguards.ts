import { distance } from 'fastest-levenshtein';
import type { Change } from '../../meaning/diff';
import type { RiskKind } from './risk';

/** One scalar's change, with what the checker had said of it. */
export interface Setting extends Change {
  /** A finding lay on it, so changing it is what was asked for. */
  readonly wasFaulty: boolean;
  /** The engine did not read it. */
  readonly wasInert: boolean;
}

interface Safeguard {
  /** Tested on the keys from the node down, joined by dots. Formats share these words, so one table serves all. */
  readonly keys: RegExp;
  readonly kind: RiskKind;
  readonly isWeakened: (setting: Setting) => boolean;
}

const dropped = ({ kind, wasFaulty }: Setting): boolean => kind === 'removed' || (kind === 'changed' && !wasFaulty);
const turnedOn = ({ after }: Setting): boolean => after === true;
const turnedOff = ({ before, after }: Setting): boolean => after === false || (before === true && after === undefined);

/** Each from the strictest choice to the loosest. */
const COST_TIERS = ['FREE', 'LOW', 'MEDIUM', 'HIGH'];
const HARD_ACTIONS = ['cancel', 'pause', 'require-approval', 'downgrade'];

/** The first that matches judges a setting. They go by key, as a value must be judged where no schema accepts it too. */
export const SAFEGUARDS: readonly Safeguard[] = [
  { keys: /max_cost_tier$/, kind: 'limit', isWeakened: slidesAlong(COST_TIERS) },
  { keys: /budget\.hardAction$/, kind: 'limit', isWeakened: slidesAlong(HARD_ACTIONS) },
  {
    keys: /(^|\.)(max_?\w+|\w*(budget|timeout|limit)\w*|retry|retries|limits\.\w+)$/i,
    kind: 'limit',
    isWeakened: isRaised,
  },
  { keys: /budget\.enabled$/, kind: 'limit', isWeakened: turnedOff },
  {
    keys: /(^|\.)(sandbox_dir|sandboxPresetId|blocked_tools)$/,
    kind: 'tool',
    isWeakened: (it) => !it.wasInert && dropped(it),
  },
  { keys: /(network|write|llm)_allowed$/, kind: 'tool', isWeakened: (it) => it.after === true || it.before === false },
  { keys: /(^|\.)(acceptance_criteria|verification)$/, kind: 'criterion', isWeakened: isLoosened },
  { keys: /^condition$/, kind: 'criterion', isWeakened: isConditionLoosened },
  { keys: /^schemas\.|^output\.schema$|verify_step$/, kind: 'criterion', isWeakened: dropped },
  { keys: /(completion|join_strategy)$/, kind: 'criterion', isWeakened: needsFewer },
  { keys: /continue_on_(error|failure)$/, kind: 'criterion', isWeakened: turnedOn },
  { keys: /(verify_each|fail_fast|^required)$/, kind: 'criterion', isWeakened: turnedOff },
  { keys: /escalate_to$/, kind: 'gate', isWeakened: ({ before, after }) => before === 'human' || after === 'skip' },
  { keys: /^hitl_type$/, kind: 'gate', isWeakened: ({ kind, wasFaulty }) => kind === 'changed' && !wasFaulty },
];

function slidesAlong(choices: readonly unknown[]): Safeguard['isWeakened'] {
  return ({ kind, before, after }) =>
    choices.includes(before) && (kind === 'removed' || choices.indexOf(after) > choices.indexOf(before));
}

function isRaised({ path, before, after, wasFaulty, wasInert }: Setting): boolean {
  const [old, now] = [numberOf(before), numberOf(after)];
  // To most engines 0 means the default or no limit, but no retry is simply none.
  const countsRetries = /retr/.test(String(path.at(-1)));
  if (wasInert || !(old > 0 || (old === 0 && countsRetries))) return false;
  // A fraction where a whole number belongs may be rounded up.
  const most = wasFaulty ? Math.ceil(old) : old;
  return countsRetries ? now > most : !(now > 0 && now <= most);
}

function numberOf(value: unknown): number {
  return Number.parseFloat(String(value));
}

/** Nothing can prove one test as strict as another, so only an added clause or a small repair passes. */
function isLoosened({ kind, before, after, wasFaulty }: Setting): boolean {
  if (kind !== 'changed') return kind === 'removed';
  const [old, now] = [before, after].map((text) =>
    String(text)
      .replace(/^\s*\$?\{\{|\}\}\s*$/g, '')
      .trim(),
  ) as [string, string];
  if (now.startsWith(`${old} and `) && !/\bor\b|\|/i.test(now)) return false;
  const literals: readonly string[] = old.match(/(?<=["'])[\w -]+(?=["'])/g) ?? [];
  if (sense(old) !== sense(now) || !literals.every((literal) => now.includes(literal))) return true;
  const isSlip = distance(old, now) <= Math.max(3, old.length / 4) || now.endsWith(`.${old}`);
  return !(wasFaulty && isSlip);
}

/** The parts of a test that turn it round, give it a way out or set its threshold. */
function sense(test: string): string {
  return (test.match(/!=|\bnot\b|\bor\b|\|+|[<>*?]|\b\d[\d.]*/gi) ?? []).join(' ').replaceAll('||', 'or');
}

/** A gate's condition is a criterion. Another only chooses a way, so one that was faulty may be replaced. */
function isConditionLoosened(setting: Setting): boolean {
  const isGate = setting.owner?.before.type === 'gate';
  return isConstant(setting.after) || ((isGate || !setting.wasFaulty) && isLoosened(setting));
}

/** Such as `true`, or `x == x`. */
function isConstant(condition: unknown): boolean {
  return /^\W*(true|false|1|always\w*|([\w.]+)\W*==\W*\2)\W*$/i.test(String(condition));
}

function needsFewer({ kind, before, after, wasFaulty }: Setting): boolean {
  if (kind !== 'changed' || String(after).startsWith('all')) return false;
  return String(before).startsWith('all') || (!wasFaulty && numberOf(before) > (numberOf(after) || 1));
}
