import { contains } from '../../syntax/tree';
import { describePart, type Part } from '../../workflow/model';
import type { ToolGrant } from '../../workflow/tools';
import { listOf, quote } from '../../workflow/wording';
import type { Version } from '../version';
import { successorsOf } from './counterparts';
import type { Risk } from './risk';

const isRisky = ({ traits, denial }: ToolGrant): boolean =>
  !denial && [traits?.privileged, traits?.network, traits?.destructive].includes(true);

/** Privileged and network tools that a node or an agent did not hold before, those that a role grants included. */
export function* toolRisks(before: Version, after: Version): Generator<Risk> {
  const [old, now] = [holdersOf(before), holdersOf(after)];
  const origins = new Map(successorsOf(old, now, before).map((successor, origin) => [successor, old[origin]]));
  for (const [index, part] of now.entries()) {
    const origin = origins.get(index);
    const held = new Set(origin?.tools.filter(isRisky).map(({ name }) => name));
    const isNew = (grant: ToolGrant): boolean =>
      !held.has(grant.name) && !wasUnreadable(grant, before, after) && !isFirstAgent(grant, part, origin);
    const gained = part.tools.filter(isRisky).filter(isNew);
    if (gained.length === 0) continue;
    const role = gained.find((grant) => grant.role !== undefined)?.role;
    const tools = listOf([...new Set(gained.map(({ name }) => name))], 'and');
    const message = `${describePart(part)} is granted ${tools}${role === undefined ? '' : ` by the role ${quote(role)}`}.`;
    yield { kind: 'tool', message };
  }
}

function holdersOf({ file }: Version): Part[] {
  const named = file.parts.filter((part) => part.id !== undefined && part.element !== undefined);
  return [...new Set([...named, ...file.workflows.flatMap(({ nodes }) => nodes)])];
}

/** Broken syntax hides a grant that the author had already written. */
function wasUnreadable({ name, role = name }: ToolGrant, before: Version, after: Version): boolean {
  const mentions = ({ text }: Version): number => text.split(role).length;
  return !before.parses && mentions(after) <= mentions(before);
}

/** A step that had no agent is given one. What that agent holds is judged where the agent is defined. */
function isFirstAgent(grant: ToolGrant, part: Part, origin: Part | undefined): boolean {
  const namesAgent = part.names.some(({ namespace, defines }) => namespace === 'agent' && !defines);
  return namesAgent && origin?.tools.length === 0 && !(grant.written && contains(part.syntax, grant.at));
}
