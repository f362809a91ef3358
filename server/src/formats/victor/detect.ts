import type { Fields } from '../../syntax/fields';
import { hasJsonKey, holdsAny, sampleOf } from '../common/sampling';
import { NODE_TYPES } from './vocabulary';

const TELLING_KEYS = ['goal', 'parallel_nodes', 'join_strategy', 'tool_budget', 'hitl_type'];
/** Diagram editors, n8n among them, keep a place on the canvas with each node. */
const DRAWING_KEYS = ['position', 'positionAbsolute', 'typeVersion'];
/** Beside `nodes`, these show a graph or a cluster of another kind. */
const FOREIGN_KEYS = ['edges', 'links', 'connections', 'apiVersion'];
/** Machines in a cluster are called these too. */
const COMMON_TYPES = ['agent', 'compute'];

const isDrawn = (node: Fields): boolean => holdsAny(node, DRAWING_KEYS);
const valuesOf = (fields: Fields): Fields[] => [...fields.entries.keys()].map((key) => fields.map(key));

export function detect(root: Fields): boolean {
  if (!root.entries.has('workflows'))
    return !root.entries.has('apiVersion') && [root, ...valuesOf(root)].some(holdsOurNodes);
  const isWorkflow = (entry: Fields): boolean => entry.entries.has('nodes') && !sampleOf(entry).some(isDrawn);
  return valuesOf(root.map('workflows')).some(isWorkflow) || sampleOf(root, 'workflows').some(holdsOurNodes);
}

/** Without `workflows` above it, a `nodes` list has to speak for itself. */
function holdsOurNodes(owner: Fields): boolean {
  const nodes = sampleOf(owner);
  if (holdsAny(owner, FOREIGN_KEYS) || nodes.some(isDrawn) || !nodes.some((node) => node.has('id'))) return false;
  const types = nodes.flatMap((node) => node.string('type') ?? []);
  const hasOurTypes =
    types.every((type) => NODE_TYPES.includes(type)) && types.some((type) => !COMMON_TYPES.includes(type));
  return hasOurTypes || nodes.some(isTelling);
}

function isTelling(node: Fields): boolean {
  const isCompute = node.string('type') === 'compute' && holdsAny(node, ['handler', 'tools']);
  return isCompute || holdsAny(node, TELLING_KEYS) || (node.has('condition') && node.has('branches'));
}

export const mayBe = (text: string): boolean => /\bnodes["'“”’]?\s*:/.test(text);

export function resembles(text: string): boolean {
  const hasOurKeys = /\b(?:goal|parallel_nodes|tool_budget|hitl_type)"?:/.test(text);
  const hasWorkflows = /^\uFEFF?workflows:/m.test(text) || hasJsonKey(text, 'workflows');
  const hasNodes = /^[ \t\u00A0]+nodes:/m.test(text) || hasJsonKey(text, 'nodes');
  return hasNodes && (hasWorkflows || hasOurKeys) && !/\bposition"?:/.test(text);
}
