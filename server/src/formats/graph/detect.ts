import type { Fields } from '../../syntax/fields';
import { hasJsonKey, holdsAny, sampleOf } from '../common/sampling';

const NODE_TYPES = ['agent', 'compute', 'condition', 'parallel', 'transform', 'team', 'hitl'];
const NODE_KEYS = ['goal', 'handler', 'branches', 'parallel_nodes', 'next_nodes', 'tool_budget'];
/** Diagram editors such as React Flow also have `nodes` and `edges`, and may well call a node an agent. */
const DRAWING_KEYS = ['position', 'positionAbsolute', 'data'];

export function detect(root: Fields): boolean {
  const has = (key: string): boolean => root.entries.has(key);
  if (has('entry_point')) return has('nodes') || has('edges');
  if (!has('nodes')) return false;
  const nodes = sampleOf(root);
  const isOurs = (node: Fields): boolean => holdsAny(node, NODE_KEYS) || NODE_TYPES.includes(node.string('type') ?? '');
  return has('edges') && nodes.some(isOurs) && !nodes.some((node) => holdsAny(node, DRAWING_KEYS));
}

export const mayBe = (text: string): boolean => /\b(?:nodes|entry_point)["'“”’]?\s*:/.test(text);

export function resembles(text: string): boolean {
  const has = (key: string): boolean =>
    new RegExp(`^[\\s{]{0,4}["'“]?${key}\\b`, 'm').test(text) || hasJsonKey(text, key);
  if (has('workflows') || has('apiVersion')) return false;
  return has('entry_point') ? has('nodes') || has('edges') : has('nodes') && has('edges') && /\bgoal"?:/.test(text);
}
