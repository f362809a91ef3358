import type { Fields } from '../../../syntax/fields';
import { spansInside } from '../../../syntax/inside-scalar';
import { membersOf, type Scalar } from '../../../syntax/tree';
import type { Inspected } from '../../../workflow/lowering';
import { type Name, nameInside } from '../../../workflow/name';
import { KEY, keysInside } from '../../common/placeholders';
import { isNameLike } from '../expression/intent';
import { type Token, WORD } from '../expression/literal';
import type { Decision, Transformation } from '../model';
import { inputsOf } from './fields';

/** The state keys that a node writes and reads, and those that it only seems to. */
export interface StateUse {
  readonly produces?: readonly Name[];
  readonly consumes?: readonly Name[];
  readonly mentions?: readonly Name[];
  /** Keys in template syntax that Victor does not have. */
  readonly unfilled?: readonly Name[];
  /** Keys on the left of assignments that never happen. */
  readonly attempts?: readonly Name[];
}

const PLACEHOLDER = new RegExp(String.raw`\{\{(${KEY})\}\}`, 'dgu');
const SINGLE_BRACES = new RegExp(String.raw`(?<![{$])\{(${KEY})\}(?!\})`, 'dgu');
const STATE = String.raw`(?:ctx|state)\.`;
const FOREIGN_PLACEHOLDER = new RegExp(
  String.raw`(?:(?<!\$)\{\{(?!${KEY}\}\})\s*(?:\$?${STATE})?|\$\{?${STATE})(${KEY})`,
  'dgu',
);
const STATE_READ = new RegExp(String.raw`^\$(?:ctx|state)\.(${KEY})`, 'dgu');
const MAPPED_KEY = new RegExp(`^(${KEY})$`, 'dgu');
const ASSIGNED_KEY = new RegExp(String.raw`^ *(${WORD}) *=(?!=)`, 'dgmu');

function keyAt(scalar: Scalar, { text, offset }: Token, defines = false): Name {
  return nameInside(scalar, offset, text, spansInside(scalar)(offset, offset + text.length), 'key', defines);
}

function outputOf({ part }: Inspected): Name[] {
  const output = part.names.find(({ namespace, defines }) => namespace === 'key' && defines) ?? part.id;
  return output ? [output] : [];
}

function keysInValues(fields: Fields, key: string | undefined, pattern: RegExp): Name[] {
  const map = key === undefined ? undefined : fields.node(key);
  const members = map ? membersOf(map) : [];
  return members.flatMap(({ value }) => (value.kind === 'scalar' ? keysInside(value, pattern) : []));
}

export function agentState(inspected: Inspected): StateUse {
  const { fields } = inspected;
  const goal = fields.scalar('goal');
  const local = fields.map('input_mapping').entries;
  const isShared = ({ text }: Name): boolean => !local.has(text);
  return {
    produces: outputOf(inspected),
    consumes: [...doubleBraces(goal).filter(isShared), ...keysInValues(fields, 'input_mapping', MAPPED_KEY)],
    mentions: singleBraces(goal).filter(isShared),
    unfilled: keysInside(goal, FOREIGN_PLACEHOLDER).filter(isShared),
  };
}

export const doubleBraces = (goal: Scalar | undefined): Name[] => keysInside(goal, PLACEHOLDER);
export const singleBraces = (goal: Scalar | undefined): Name[] => keysInside(goal, SINGLE_BRACES);

export function computeState(inspected: Inspected): StateUse {
  const { fields } = inspected;
  return { produces: outputOf(inspected), consumes: keysInValues(fields, inputsOf(fields)?.key.text, STATE_READ) };
}

export function conditionState({ scalar, expression }: Decision): StateUse {
  return scalar && expression ? { consumes: [keyAt(scalar, expression.key)] } : {};
}

export function transformState({ scalar, assignment }: Transformation): StateUse {
  if (!assignment) return { attempts: keysInside(scalar, ASSIGNED_KEY).map((name) => ({ ...name, defines: true })) };
  const { key, source } = assignment;
  return {
    produces: [keyAt(scalar, key, true)],
    consumes: source && isNameLike(source.text) ? [keyAt(scalar, source)] : [],
  };
}
