import type { Value } from '../../syntax/dialect';
import { addElements, addEntries, setEntry } from '../../syntax/edit/insert';
import { removeMember, removeMembers } from '../../syntax/edit/remove';
import { setValue } from '../../syntax/edit/replace';
import { type Edits, together } from '../../syntax/edit/text-edit';
import type { Fields } from '../../syntax/fields';
import { startOf } from '../../syntax/tree';
import type { Flow, FlowEdge, Link } from '../../workflow/flow';
import type { FlowEdits } from '../../workflow/model';
import { freeName } from '../../workflow/name';
import { DEFAULT_BRANCH, unroutedResults } from './lower/decision';
import { fieldsOf } from './lower/fields';
import type { Wiring } from './lower/flow';
import { chains, type VictorNode } from './model';

export const RESERVED_ID = '__end__';
const ENDING_NAME = /^(?:end|done|stop|finish|exit)$/i;

/** A transform with nothing to do and nowhere to go, which is how Victor writes an ending. */
export const isBareEnding = (node: VictorNode | undefined): boolean =>
  node?.type === 'transform' && chains(node) && !fieldsOf(node).has('transform');

/** Sets a key on the node as it is written, beside any `$ref`. Under an anchor that would change other nodes too. */
export function setKey({ element }: VictorNode, key: string, value: Value): Edits {
  if (element?.value.kind !== 'map' || element.alias) return undefined;
  const isShared = element.item.source.hasAnchor(startOf(element), startOf(element.value) + 1);
  return isShared ? undefined : setEntry(element.value, key, value);
}

/** List order is part of the graph, so each of these first writes out any edge that it would otherwise move. */
export class VictorEdits implements FlowEdits {
  private readonly flow: Flow;
  private readonly parentOf: Wiring['parentOf'];

  constructor(
    private readonly fields: Fields,
    private readonly nodes: readonly VictorNode[],
    { flow, parentOf }: Wiring,
  ) {
    this.flow = flow;
    this.parentOf = parentOf;
  }

  connect(from: number, to: number): Edits {
    const [node, id] = [this.nodes[from], this.nodes[to]?.id?.text];
    if (!node) return undefined;
    if (to !== this.flow.end) return id === undefined ? undefined : this.lead(node, id);
    const written = fieldsOf(node).entry('next');
    const isLast = from === this.nodes.length - 1 && !node.decides;
    if (isLast) return written && removeMember(written);
    return this.toEnding((ending) => this.lead(node, ending));
  }

  disconnect({ from, link }: FlowEdge): Edits {
    const isOnlyWayOn = link.kind === 'next' && !link.dead;
    return isOnlyWayOn ? this.connect(from, this.flow.end) : link.member && removeMember(link.member);
  }

  endRunAt(from: number, { kind, member }: Link): Edits {
    if (kind === 'next' && (this.nodes[from]?.next.length ?? 0) <= 1) return this.connect(from, this.flow.end);
    return member && this.toEnding((ending) => setValue(member, ending));
  }

  createNode(id: string): Edits {
    if (id === RESERVED_ID) return undefined;
    const last = this.nodes.length - 1;
    if (ENDING_NAME.test(id)) return this.insertAfter(last, [{ id, type: 'transform' }], id);
    const node = { id, type: 'agent', role: 'planner', goal: 'TODO: describe the task' };
    if (!this.runsOn(last)) return this.insertAfter(last, [node]);
    const existing = this.ending();
    if (existing !== undefined && last > 0) return this.insertAfter(last - 1, [node], existing);
    const ending = this.freeId('done');
    return this.insertAfter(last, [node, { id: ending, type: 'transform' }], ending);
  }

  removeNodes(indices: readonly number[]): Edits {
    const doomed = new Set(indices);
    const references = this.flow.edges.filter(({ to, origin }) => origin === 'written' && doomed.has(to));
    const members = [
      ...indices.map((index) => this.nodes[index]?.element),
      ...references.map(({ link }) => link.member),
    ];
    const bridges = indices.map((index) => {
      if (doomed.has(index - 1) || !this.runsOn(index - 1)) return [];
      const kept = this.nodes.findIndex((_, other) => other > index && !doomed.has(other));
      return kept < 0 ? [] : this.connect(index - 1, kept);
    });
    return together([...bridges, removeMembers(members.filter((member) => member !== undefined))]);
  }

  boundIterations(iterations: number): Edits {
    const winner = this.fields.map('execution').entry('max_iterations');
    return winner ? setValue(winner, iterations) : this.setSetting('max_iterations', iterations);
  }

  /** Sets a key of the workflow itself. */
  setSetting(key: string, value: Value): Edits {
    const { mapping } = this.fields;
    const written = this.fields.entry(key);
    if (written) return setValue(written, value);
    const aboveNodes = mapping?.entries[mapping.entries.findIndex((entry) => entry.key.text === 'nodes') - 1];
    return mapping && addEntries(mapping, { [key]: value }, aboveNodes);
  }

  /** Adds nodes below one. If that one ran on by list order, it is led to `onward`. */
  insertAfter(index: number, added: readonly Value[], onward?: string): Edits {
    const [node, list] = [this.nodes[index], this.fields.node('nodes')];
    if (!node || list?.kind !== 'list') return undefined;
    const explicit = onward !== undefined && this.runsOn(index) ? this.lead(node, onward) : [];
    return together([explicit, addElements(list, added, index + 1)]);
  }

  freeId(base: string): string {
    return freeName(base, (id) => this.flow.indexOf.has(id));
  }

  /** Ids for several new nodes: `base_2`, `base_3` and so on. */
  freeIds(base: string, count: number): string[] {
    const ids: string[] = [];
    while (ids.length < count) ids.push(freeName(base, (id) => this.flow.indexOf.has(id) || ids.includes(id)));
    return ids;
  }

  /** Has `use` point at the final node, which is added if there is none. */
  toEnding(use: (id: string) => Edits): Edits {
    const existing = this.ending();
    if (existing !== undefined) return use(existing);
    const id = this.freeId('done');
    return together([use(id), this.insertAfter(this.nodes.length - 1, [{ id, type: 'transform' }], id)]);
  }

  private ending(): string | undefined {
    const last = this.nodes.at(-1);
    return this.runsOn(this.nodes.length - 1) && isBareEnding(last) ? last?.id?.text : undefined;
  }

  private runsOn(index: number): boolean {
    const node = this.nodes[index];
    return node !== undefined && chains(node) && !this.parentOf.has(index);
  }

  /** A condition gets a branch for a result that has none. */
  private lead(node: VictorNode, id: string): Edits {
    if (!node.decides) return setKey(node, 'next', [id]);
    const [result] = node.decision?.results ? unroutedResults(node) : [DEFAULT_BRANCH];
    const branches = fieldsOf(node).map('branches');
    if (result === undefined || branches.entries.has(result)) return undefined;
    return branches.mapping
      ? addEntries(branches.mapping, { [result]: id })
      : setKey(node, 'branches', { [result]: id });
  }
}
