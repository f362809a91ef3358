import { Fields } from '../../syntax/fields';

const NODE_TYPES = ['agent', 'compute', 'condition', 'parallel', 'transform', 'team', 'hitl'];
const NODE_KEYS = ['goal', 'handler', 'branches', 'parallel_nodes', 'next_nodes', 'tool_budget'];
/** Diagram editors such as React Flow also have `nodes` and `edges`, and may well call a node an agent. */
const DRAWING_KEYS = ['position', 'positionAbsolute', 'data'];
const SAMPLE = 20;

export function detect(root: Fields): boolean {
  const has = (key: string): boolean => root.entries.has(key);
  if (has('entry_point')) return has('nodes') || has('edges');
  if (!has('nodes')) return false;
  const nodes = root
    .elements('nodes')
    .slice(0, SAMPLE)
    .map(({ value }) => new Fields(value, root.dialect));
  const holds = (node: Fields, keys: readonly string[]): boolean => keys.some((key) => node.entries.has(key));
  const isOurs = (node: Fields): boolean => holds(node, NODE_KEYS) || NODE_TYPES.includes(node.string('type') ?? '');
  return has('edges') && nodes.some(isOurs) && !nodes.some((node) => holds(node, DRAWING_KEYS));
}

export const mayBe = (text: string): boolean => /\b(?:nodes|entry_point)["'”]?\s*:/.test(text);

export function resembles(text: string): boolean {
  const has = (key: string): boolean => new RegExp(`^[\\s{]{0,4}["'“]?${key}\\b|[{,] ?"${key}":`, 'm').test(text);
  if (has('workflows') || has('apiVersion')) return false;
  return has('entry_point') ? has('nodes') || has('edges') : has('nodes') && has('edges') && /\bgoal"?:/.test(text);
}
