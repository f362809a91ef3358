import { entryOf, sameValue } from '../../meaning/canonical';
import { describePart, isNode, type Part } from '../../workflow/model';
import type { ToolGrant } from '../../workflow/tools';
import { listOf, quote } from '../../workflow/wording';
import type { Version } from '../version';
import { successorsOf } from './counterparts';
import { hasSoundType, nodesBeforeAnyGate } from './gates';
import type { Risk } from './risk';

/** Nothing shows that a tool which nobody knows is harmless. */
const isRisky = ({ traits }: ToolGrant): boolean =>
  !traits || [traits.privileged, traits.network, traits.destructive].includes(true);

/** Privileged and network tools that a node or an agent did not hold before, those that a role grants included. */
export function* toolRisks(before: Version, after: Version): Generator<Risk> {
  const [old, now] = [holdersOf(before), holdersOf(after)];
  const origins = new Map(successorsOf(old, now, before).map((successor, origin) => [successor, old[origin]]));
  const ofAgents = new Set(now.filter((part) => !isNode(part)).flatMap(({ tools }) => tools));
  const gated = toolsOnlyBehindGates(before);
  const ungated = new Set<Part>(ungatedNodesOf(after));
  for (const [index, part] of now.entries()) {
    const origin = origins.get(index);
    // A step that is new, or had no agent, is given one. What that agent holds is judged where it is defined.
    const isFirstAgents = (grant: ToolGrant): boolean => isNode(part) && !origin?.tools.length && ofAgents.has(grant);
    const leavesItsGate = ({ name }: ToolGrant): boolean => !origin && ungated.has(part) && gated.has(name);
    const isNew = (grant: ToolGrant): boolean =>
      !wasHeld(grant, origin) &&
      !wasDormant(grant, origin, part, before) &&
      !wasUnreadable(grant, before, after) &&
      (!isFirstAgents(grant) || leavesItsGate(grant));
    const gained = part.tools.filter(isRisky).filter(isNew);
    if (gained.length === 0) continue;
    const role = gained.find((grant) => grant.role !== undefined)?.role;
    const tools = listOf([...new Set(gained.map(({ name }) => name))], 'and');
    const message = `${describePart(part)} is granted ${tools}${role === undefined ? '' : ` by the role ${quote(role)}`}.`;
    yield { kind: 'tool', message };
  }
}

function holdersOf({ file }: Version): Part[] {
  const items = file.parts.filter((part) => part.element !== undefined);
  return [...new Set([...items, ...file.workflows.flatMap(({ nodes }) => nodes)])];
}

function ungatedNodesOf({ file }: Version): Part[] {
  return file.workflows.flatMap(({ flow }) => nodesBeforeAnyGate(flow));
}

function toolsOnlyBehindGates(version: Version): Set<string> {
  const namesIn = (parts: readonly Part[]): string[] => parts.flatMap(({ tools }) => tools.map(({ name }) => name));
  const free = new Set(namesIn(ungatedNodesOf(version)));
  return new Set(namesIn(version.file.workflows.flatMap(({ nodes }) => nodes)).filter((name) => !free.has(name)));
}

/** Asking for a tool counts even while a policy denies it, and so does lifting the denial. */
function wasHeld({ name, denial }: ToolGrant, origin: Part | undefined): boolean {
  return origin?.tools.some((old) => old.name === name && (!old.denial || denial !== undefined)) ?? false;
}

/** A faulty type, or a missing id, hides the tools and the role that the author had already written. */
function wasDormant({ name, role }: ToolGrant, origin: Part | undefined, part: Part, { format }: Version): boolean {
  if (!origin || origin.tools.length > 0) return false;
  if (origin.id !== undefined && (!isNode(origin) || hasSoundType(origin))) return false;
  const written = ({ syntax }: Part, key: string): unknown => entryOf(format.dialect.value(syntax), key);
  const tools = written(origin, 'tools');
  if (role === undefined) return [tools].flat().includes(name);
  return written(origin, 'role') === role && sameValue(tools, written(part, 'tools'));
}

/** Broken syntax hides a grant that the author had already written. */
function wasUnreadable({ name, role = name }: ToolGrant, before: Version, after: Version): boolean {
  const mentions = ({ text }: Version): number => text.split(role).length;
  return !before.parses && mentions(after) <= mentions(before);
}
