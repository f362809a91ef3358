import type { Fields } from '../../syntax/fields';
import { hasJsonKey, holdsAny, sampleOf } from '../common/sampling';
import { STEP_TYPES } from './runner/run-view';

const STEP_PARTS = ['agent', 'loop', 'parallel', 'condition'];
/** What a step does in Buildkite, Azure Pipelines, Cloud Build, GitHub Actions, Drone and their like. */
const CI_KEYS = ['command', 'commands', 'script', 'bash', 'run', 'uses', 'args', 'image', 'plugins', 'trigger', 'wait'];
const BARE_STEP_KEYS = ['id', 'name', 'input'];

const holds = (map: Fields, ...keys: string[]): boolean => holdsAny(map, keys);

export function detect(root: Fields): boolean {
  const [agents, steps] = [sampleOf(root, 'agents'), sampleOf(root, 'steps')];
  const hasHeader = holds(root, 'id') && holds(root, 'name') && holds(root, 'version');

  if (steps.some(isTypedStep)) return holds(root, 'agents', 'id') || steps.some((step) => step.string('agent'));
  if (steps.some((step) => holds(step, ...CI_KEYS)) || holds(root, 'nodes', 'workflows', 'tasks', 'jobs')) return false;
  if (holds(root, 'agents') && holds(root, 'steps')) {
    const areBothEmpty = agents.length + steps.length === 0 && !root.map('agents').mapping;
    return agents.some((agent) => holds(agent, 'id', 'role')) || hasHeader || (areBothEmpty && holds(root, 'id'));
  }
  // One of the two lists is missing or misspelt.
  if (holds(root, 'id') && agents.some((agent) => holds(agent, 'id') && holds(agent, 'role'))) return true;
  return hasHeader && steps.some((step) => holds(step, 'id') && (holds(step, 'agent') || isBare(step)));
}

const isTypedStep = (step: Fields): boolean =>
  STEP_TYPES.some((type) => type === step.string('type')) && holds(step, ...STEP_PARTS) && holds(step, 'id', 'input');

const isBare = (step: Fields): boolean => [...step.entries.keys()].every((key) => BARE_STEP_KEYS.includes(key));

export const mayBe = (text: string): boolean =>
  /\b(?:steps|agents)["'“”’]?\s*:/.test(text) && /\b(?:id|agent)\b/.test(text);

export function resembles(text: string): boolean {
  const hasList = (key: string): boolean => new RegExp(`^\uFEFF?${key}:`, 'm').test(text) || hasJsonKey(text, key);
  const hasTypedStep = /\btype"?:[ \t]*["']?(?:agent|loop|gate|parallel)\b/.test(text);
  const hasRole = /^[ \t-]+role:/m.test(text) || hasJsonKey(text, 'role');
  return hasList('agents') && hasList('steps') && (hasTypedStep || hasRole) && !hasList('workflows');
}
