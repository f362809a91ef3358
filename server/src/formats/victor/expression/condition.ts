import { type Literal, parseLiteral, type Token, tokensOf, WORD } from './literal';

export type Condition =
  | { readonly kind: 'comparison'; readonly key: Token; readonly operator: string; readonly value: Token }
  | { readonly kind: 'membership'; readonly key: Token; readonly value: Token }
  | { readonly kind: 'truth'; readonly key: Token };

export type State = ReadonlyMap<string, unknown>;

const COMPARISON = new RegExp(String.raw`^(${WORD})\s*(==|!=|>=|<=|>|<)\s*([^\n]+)$`, 'du');
const MEMBERSHIP = new RegExp(String.raw`^(${WORD})\s+in\s+\[([^\n]+)\]$`, 'du');
const TRUTH = new RegExp(`^(${WORD})$`, 'du');

/** Nothing, for text outside Victor's grammar. */
export function parseCondition(text: string): Condition | undefined {
  const [compared, operator, value] = tokensOf(COMPARISON, text);
  if (compared && operator && value) return { kind: 'comparison', key: compared, operator: operator.text, value };
  const [member, list] = tokensOf(MEMBERSHIP, text);
  if (member && list) return { kind: 'membership', key: member, value: list };
  const [key] = tokensOf(TRUTH, text);
  return key && { kind: 'truth', key };
}

/** The result that picks a branch. */
export function evaluateCondition(condition: Condition | undefined, state: State): string {
  return condition ? String(holds(condition, state.get(condition.key.text) ?? null)) : 'default';
}

function holds(condition: Condition, actual: unknown): boolean {
  switch (condition.kind) {
    case 'truth':
      return typeof actual === 'object' && actual !== null ? Object.keys(actual).length > 0 : Boolean(actual);
    case 'membership':
      return condition.value.text.split(',').some((item) => compare(actual, '==', parseLiteral(item)));
    case 'comparison':
      return compare(actual, condition.operator, parseLiteral(condition.value.text));
  }
}

/** As Python compares: a boolean is a number, and values of different types have no order. */
function compare(actual: unknown, operator: string, literal: Literal): boolean {
  const left = typeof actual === 'boolean' ? Number(actual) : actual;
  const right = typeof literal === 'boolean' ? Number(literal) : literal;
  if (operator === '==' || operator === '!=') return (left === right) === (operator === '==');
  if (right === null || typeof left !== typeof right) return false;
  if (left === right) return operator.endsWith('=');
  return (left as typeof right) < right === operator.startsWith('<');
}
