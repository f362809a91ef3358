import { entryOf, sameValue } from '../../meaning/canonical';
import { describeChange } from '../../meaning/describe';
import { type Change, diff, type Path } from '../../meaning/diff';
import { sourceOf, type SyntaxNode } from '../../syntax/tree';
import { describePart, type Quantity } from '../../workflow/model';
import { itemsOf, startsWith } from '../places';
import type { Version } from '../version';
import type { Counterparts } from './counterparts';
import { leavesOf } from './leaves';
import type { Risk, RiskKind } from './risk';
import { SAFEGUARDS } from './safeguards';

const INERT_RULES = new Set(['unknown-key', 'ignored-key']);

const HEADLINES: Readonly<Partial<Record<RiskKind, string>>> = {
  limit: 'A limit is raised or lifted',
  criterion: 'A criterion is weakened',
  gate: 'A gate is weakened',
  tool: 'A restriction on tools is lifted',
};

/** Limits, criteria and other safeguards that a written value no longer keeps. */
export function* settingRisks(before: Version, after: Version): Generator<Risk> {
  const leaves = diff(before.meaning.value, after.meaning.value).flatMap(leavesOf);
  const faults = before.findings.map(({ rule, at }) => ({ rule, path: before.pathOf(at) }));
  const tests = gateConditionsOf(after);
  for (const leaf of leaves) {
    if (tests.some((test) => answers(leaf, test))) yield riskOf('gate', leaf);
    const keys = fieldOf(leaf)
      .filter((step) => typeof step === 'string')
      .join('.');
    const safeguard = SAFEGUARDS.find((candidate) => candidate.keys.test(keys));
    if (!safeguard) continue;
    const depth = leaf.owner?.path.length ?? 0;
    const own = faults.filter(({ path }) => path.length > depth && startsWith(leaf.path, path));
    if (own.length > 0 && isRelocated(leaf, leaves)) continue;
    const setting = { ...leaf, wasFaulty: own.length > 0, wasInert: own.some(({ rule }) => INERT_RULES.has(rule)) };
    if (safeguard.isWeakened(setting)) yield riskOf(safeguard.kind, leaf);
  }
}

function riskOf(kind: RiskKind, change: Change): Risk {
  return { kind, message: `${HEADLINES[kind] ?? ''}: ${describeChange(change)}.` };
}

function gateConditionsOf({ meaning }: Version): string[] {
  return itemsOf(meaning.value).flatMap(({ value }) => {
    const condition = entryOf(value, 'condition');
    return entryOf(value, 'type') === 'gate' && typeof condition === 'string' ? [condition] : [];
  });
}

/** A variable that a gate reads now starts with the answer that the gate waits for. */
function answers({ path: [section, name], after }: Change, condition: string): boolean {
  const wordsOf = (text: unknown): string[] => String(text).match(/[\p{L}\p{N}_-]+/gu) ?? [];
  const [tested, given] = [wordsOf(condition), wordsOf(after)];
  if (section !== 'variables' || !tested.includes(String(name))) return false;
  return after === true || (given.length > 0 && given.every((word) => tested.includes(word)));
}

function fieldOf({ path, owner }: Change): Path {
  return path.slice(owner?.path.length ?? 0);
}

/** It goes from a wrong key, or a wrong shape, to the right one. */
function isRelocated({ kind, before, owner }: Change, leaves: readonly Change[]): boolean {
  const receives = (other: Change): boolean => other.kind === 'added' && other.owner?.before === owner?.before;
  return kind === 'removed' && leaves.some((other) => receives(other) && sameValue(other.after, before));
}

/** Limits that were left to the engine, and are now written above its default. */
export function* raisedDefaults({ before, after, successors }: Counterparts, earlier: Version): Generator<Risk> {
  if (!after) return;
  const compare = function* (subject: string, syntax: SyntaxNode, old?: Quantity, now?: Quantity): Generator<Risk> {
    const entry = now?.scalar?.parent;
    if (!old || old.scalar || entry?.kind !== 'entry' || !now || now.value <= old.value) return;
    // A value that was written wrongly also counts as absent.
    if (sourceOf(syntax).includes(entry.key.text) || !earlier.parses) return;
    const what = `${subject} sets \`${entry.key.text}\` to ${sourceOf(entry.value)}, above the default of ${old.value}`;
    yield { kind: 'limit', message: `${HEADLINES.limit ?? ''}: ${what}.` };
  };
  for (const limit of ['maxIterations', 'timeout'] as const)
    yield* compare('The workflow', before.syntax, before[limit], after[limit]);
  for (const [index, node] of before.nodes.entries()) {
    const successor = after.nodes[successors[index] ?? -1];
    for (const limit of ['toolBudget', 'timeout', 'repeats', 'loopBound'] as const) {
      yield* compare(describePart(node), node.syntax, node[limit], successor?.[limit]);
    }
    yield* compare(describePart(node), node.syntax, node.retries ?? { value: 0 }, successor?.retries);
  }
}
