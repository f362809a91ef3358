import { NONE } from '../../base/lists';
import { isUnbracketedList } from '../../rules/schema/issues';
import type { Fields } from '../../syntax/fields';
import { scalarsIn } from '../../syntax/navigate';
import { type Element, inDoubt, markOf, type Member } from '../../syntax/tree';
import type { EdgeKind, Link } from '../../workflow/flow';
import { extend, type Lowering, quantityOf } from '../../workflow/lowering';
import type { WorkflowNode } from '../../workflow/model';
import type { Name } from '../../workflow/name';
import { fileAccessOf } from '../common/file-access';
import { gateOf } from '../common/node-traits';
import { KEY, keysInside } from '../common/placeholders';
import { budgetOf, teamOf, toolsOf } from './resources';
import { nodeSchema } from './schema';

export interface GraphNode extends WorkflowNode {
  readonly links: readonly Link[];
  /** What `parallel_nodes` names, by identity. */
  readonly children: ReadonlySet<string> | undefined;
  /** The key that says where it leads is missing or unreadable. */
  readonly hasLostLinks: boolean;
}

const PLACEHOLDER = new RegExp(String.raw`\{\{\s*(${KEY})`, 'dgu');
const STATE_READ = /^\$(?:ctx|state)\.([\p{L}\p{N}_-]+)/dgu;

export function lowerNode(element: Element, lowering: Lowering): GraphNode {
  const inspected = lowering.inspect('node', nodeSchema(), element);
  const { part, fields } = inspected;
  const type = fields.string('type');
  const links = linksOf(fields, lowering);
  const reads = readsOf(fields, lowering);
  const output = part.names.find(({ namespace, defines }) => namespace === 'key' && defines) ?? part.id;
  const tools = toolsOf(inspected, lowering);
  const children = fields.entry('parallel_nodes');
  const iterations = quantityOf(inspected, 'max_iterations');
  const needs = type === 'condition' ? 'choice' : type === 'parallel' ? 'fork' : undefined;
  const lacksLinks = needs !== undefined && !inDoubt(element) && !links.some(({ kind }) => kind === needs);
  return extend(part, {
    names: reads.length > 0 ? [...part.names, ...reads] : part.names,
    tools: tools.length > 0 ? tools : NONE,
    type,
    label: fields.string('name'),
    decides: type === 'condition' || links.some(({ kind }) => kind === 'choice'),
    humanGate: type === 'hitl' ? gateOf(fields) : undefined,
    produces: output && type !== 'condition' && type !== 'parallel' ? [output] : NONE,
    consumes: reads,
    agentCalls: type === 'agent' ? 1 : type === 'team' ? fields.elements('members').length : 0,
    toolBudget: budgetOf(inspected, type),
    timeout: quantityOf(inspected, 'timeout_seconds') ?? quantityOf(inspected, 'timeout'),
    repeats: type === 'team' ? iterations : undefined,
    loopBound: type === 'team' ? undefined : iterations,
    fanOut: children && { count: fields.elements('parallel_nodes').length, at: markOf(children) },
    fileAccess: fileAccessOf(fields, ['inputs'], fields.scalar('sandbox_dir')),
    links,
    children:
      children && new Set(links.flatMap(({ kind, target }) => (kind === 'fork' && target ? [target.identity] : []))),
    hasLostLinks: lacksLinks || links.some(({ target }) => target && isUnbracketedList(target, part)),
  });
}

export function linkOf(kind: EdgeKind, holder: Member, lowering: Lowering, rest: Partial<Link> = {}): Link {
  return {
    kind,
    target: lowering.name(holder.value, 'node'),
    at: markOf(holder),
    member: holder,
    label: undefined,
    ...rest,
  };
}

export function branchLinks(branches: Fields, lowering: Lowering): Link[] {
  return [...branches.entries.values()].map((entry) => linkOf('choice', entry, lowering, { label: entry.key.text }));
}

function linksOf(fields: Fields, lowering: Lowering): readonly Link[] {
  const listed = (key: string, kind: EdgeKind): Link[] => {
    // A single name in place of a list has its own finding, and is read as it was meant.
    const holders = fields.scalar(key) ? [fields.entry(key)] : fields.elements(key);
    return holders.flatMap((holder) => (holder ? [linkOf(kind, holder, lowering)] : []));
  };
  const links = [
    ...listed('next_nodes', 'next'),
    ...listed('parallel_nodes', 'fork'),
    ...branchLinks(fields.map('branches'), lowering),
  ];
  return links.length > 0 ? links : NONE;
}

function readsOf(fields: Fields, lowering: Lowering): readonly Name[] {
  const mapped = fields.map('input_mapping').entries;
  const inputs = fields.node('inputs');
  const names = [
    ...['goal', 'prompt'].flatMap((key) =>
      keysInside(fields.scalar(key), PLACEHOLDER).filter(({ text }) => !mapped.has(text)),
    ),
    ...teamOf(fields).flatMap((member) => readsOf(member, lowering)),
    ...fields.scalars('context_keys').flatMap((scalar) => lowering.name(scalar, 'key') ?? []),
    ...(inputs ? scalarsIn(inputs) : []).flatMap((scalar) => [
      ...keysInside(scalar, STATE_READ),
      ...keysInside(scalar, PLACEHOLDER),
    ]),
    ...[...mapped.values()].flatMap(({ value }) => {
      return value.kind === 'scalar' && value.text.startsWith('$')
        ? keysInside(value, STATE_READ)
        : (lowering.name(value, 'key') ?? []);
    }),
  ];
  return names.length > 0 ? names : NONE;
}
