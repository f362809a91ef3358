import type { Fields } from '../../syntax/fields';
import type { HumanGate } from '../../workflow/model';
import type { ToolGrant } from '../../workflow/tools';

/** The gate of a hitl node. */
export function gateOf(fields: Fields): HumanGate {
  const scalar = fields.scalar('fallback');
  return {
    failsOpen: scalar && ['continue', 'skip'].includes(scalar.text) ? { scalar, closedValue: 'abort' } : undefined,
  };
}

/** Why a node's `blocked_tools` or `allowed_tools` rule a tool out, if they do. */
export function denialByList({ name }: ToolGrant, constraints: Fields): ToolGrant['denial'] {
  const lists = (key: string): boolean => constraints.scalars(key).some(({ text }) => text === name);
  const [blocked, allowed] = [constraints.entry('blocked_tools'), constraints.entry('allowed_tools')];
  if (blocked && lists('blocked_tools')) return { at: blocked.key, reason: 'it is among the node’s `blocked_tools`' };
  return allowed && constraints.has('allowed_tools') && !lists('allowed_tools')
    ? { at: allowed.key, reason: 'it is not among the node’s `allowed_tools`' }
    : undefined;
}
