import { groupBy } from '../../base/lists';
import { once } from '../../base/once';
import { addEntries, appendTo, setEntry } from '../../syntax/edit/insert';
import { removeMember, removeMembers } from '../../syntax/edit/remove';
import { type Edits, together } from '../../syntax/edit/text-edit';
import type { Fields } from '../../syntax/fields';
import type { Flow, FlowEdge } from '../../workflow/flow';
import type { FlowEdits } from '../../workflow/model';
import { freeName, respell } from '../../workflow/name';
import type { GraphEdge } from './lower-edge';
import { END } from './schema';

export function graphEdits({ mapping: root }: Fields, flow: Flow, edges: readonly GraphEdge[]): FlowEdits {
  const nameOf = (node: number): string | undefined => (node === flow.end ? END : flow.nodes[node]?.id?.text);
  const addEdge = (source: string | undefined, target: string | undefined): Edits =>
    root && source !== undefined && target !== undefined ? appendTo(root, 'edges', [{ source, target }]) : undefined;
  const bySource = once(() => groupBy(edges, ({ source }) => source?.identity));

  return {
    connect(from, to) {
      const target = nameOf(to);
      const ways = flow.edgesFrom(from).filter(({ origin }) => origin === 'written');
      const branches = ways.find(({ link }) => link.kind === 'choice' && link.member?.kind === 'entry')?.link.member
        ?.parent;
      if (target === undefined || (target === END && to !== flow.end)) return undefined;
      if (branches?.kind === 'map') {
        const label = freeName(to === flow.end ? 'done' : target, (name) =>
          branches.entries.some(({ key }) => key.text === name),
        );
        return addEntries(branches, { [label]: target });
      }
      // A node that ended the run now leads on instead.
      const ending = ways.find((edge) => edge.to === flow.end && edge.link.kind === 'next')?.link.target;
      return ending ? respell(ending, target) : addEdge(nameOf(from), target);
    },

    disconnect({ from, link }: FlowEdge) {
      const isOnlyWayOut = flow.live.degree(from) === 1 && link.kind !== 'fork';
      return isOnlyWayOut && link.target ? respell(link.target, END) : link.member && removeMember(link.member);
    },

    createNode(id) {
      if (!root || !/^[\w-]{1,100}$/.test(id) || id === END) return undefined;
      const node = { id, type: 'agent', role: 'executor', goal: 'TODO: describe the task' };
      return together([appendTo(root, 'nodes', [node]), addEdge(id, END)]);
    },

    removeNodes(indices) {
      const members = indices.flatMap((index) => [
        flow.nodes[index]?.element,
        ...(bySource().get(flow.nodes[index]?.id?.identity ?? '') ?? []).map(({ element }) => element),
        ...flow.edgesTo(index).map(({ origin, link }) => (origin === 'written' ? link.member : undefined)),
      ]);
      return removeMembers(members.filter((member) => member !== undefined));
    },

    boundIterations(iterations) {
      if (!root) return undefined;
      const entry = root.entries.find(({ key }) => key.text === 'entry_point');
      const isWritten = root.entries.some(({ key }) => key.text === 'max_iterations');
      return isWritten
        ? setEntry(root, 'max_iterations', iterations)
        : addEntries(root, { max_iterations: iterations }, entry);
    },
  };
}
