import { once } from '../base/once';
import type { Flow, FlowEdge } from './flow';
import { immediateDominators } from './graph/dominators';
import { at, SearchTree } from './graph/search-tree';
import { Trails } from './graph/trails';

/** Searches for precedence may take this many steps for each node and edge. Past that the answer is unknown. */
const STEPS_PER_ELEMENT = 20;

/** What holds along the paths of one flow. Paths are never listed, so each answer costs at most the graph's size. */
export class Paths {
  private static readonly known = new WeakMap<Flow, Paths>();

  readonly tree = once(() => new SearchTree(this.flow.live, this.entry));
  readonly dominators = once(() => immediateDominators(this.flow.reversed, this.tree()));
  readonly fromEntry = once(() => this.forwards([this.entry], () => true));
  readonly gates = once(() =>
    [...this.flow.nodes.keys()].filter((node) => this.isGate(node) && this.flow.reachable[node]),
  );
  /** The ways in that wait for no person. */
  readonly ungated = once(() => this.findUngated());
  private readonly ranks = once(() => this.findRanks());
  private stepsLeft: number;

  private constructor(
    private readonly flow: Flow,
    private readonly entry: number,
  ) {
    this.stepsLeft = 10_000 + STEPS_PER_ELEMENT * (flow.end + flow.edges.length);
  }

  /** Nothing, where the flow is too broken for its paths to mean anything. */
  static of(flow: Flow): Paths | undefined {
    if (flow.entry === undefined || flow.isUncertain) return undefined;
    let paths = Paths.known.get(flow);
    if (!paths) Paths.known.set(flow, (paths = new Paths(flow, flow.entry)));
    return paths;
  }

  isGate(node: number): boolean {
    return this.flow.nodes[node]?.humanGate !== undefined;
  }

  forwards(starts: readonly number[], mayTake: (edge: FlowEdge) => boolean): Trails {
    return new Trails(this.flow.live, starts, this.onEdges(mayTake));
  }

  backwards(starts: readonly number[], mayTake: (edge: FlowEdge) => boolean): Trails {
    return new Trails(this.flow.reversed, starts, this.onEdges(mayTake));
  }

  /** Whether a run can pass `before` and later `after`, by way of nodes that are all `passable`. */
  precedes(before: number, after: number, passable?: (node: number) => boolean): boolean | 'unknown' {
    const [tree, ranks] = [this.tree(), this.ranks()];
    if (!passable && before !== after && tree.isAncestor(before, after)) return true;
    const seen = new Set([after]);
    for (const node of seen) {
      for (const earlier of this.flow.reversed.successors(node)) {
        if (earlier === before || (!passable && earlier !== after && tree.isAncestor(before, earlier))) return true;
        if (this.stepsLeft-- < 0) return 'unknown';
        const isBetween = at(ranks, earlier) >= 0 && at(ranks, earlier) <= at(ranks, before);
        if (isBetween && (passable?.(earlier) ?? true)) seen.add(earlier);
      }
      if (at(ranks, after) > at(ranks, before)) break;
    }
    return false;
  }

  private onEdges(test: (edge: FlowEdge) => boolean): (arc: number) => boolean {
    return (arc) => {
      const edge = this.flow.edges[arc];
      return edge !== undefined && test(edge);
    };
  }

  /** A number that never rises along an edge. */
  private findRanks(): Int32Array {
    const ranks = this.tree().left.slice();
    for (const loop of this.flow.loops) {
      const highest = loop.reduce((rank, node) => Math.max(rank, at(ranks, node)), -1);
      for (const node of loop) ranks[node] = highest;
    }
    return ranks;
  }

  /** Forked branches all run, so a gate on any one of them holds up the place where they meet. */
  private findUngated(): Trails {
    const { flow } = this;
    const open = this.forwards([this.entry], ({ from }) => !this.isGate(from));
    if (this.gates().length === 0 || !flow.nodes.some(({ fanOut }) => fanOut)) return open;
    const waits = (node: number): boolean => this.isGate(node) || (flow.reachable[node] === 1 && !open.reaches(node));
    const heldUp = new Set<number>();
    const waitingGroups = new Set<number>();
    for (const edge of flow.edges) {
      const { from, to, link } = edge;
      if (link.dead) continue;
      if (link.kind === 'fork' && this.isGate(to)) waitingGroups.add(from);
      const meetsBranches = link.kind !== 'fork' && flow.nodes[at(this.dominators(), to)]?.fanOut !== undefined;
      if (meetsBranches && waits(from) && !this.tree().leadsBack(edge)) heldUp.add(to);
    }
    return this.forwards([this.entry], ({ from, to, link }) => {
      if (this.isGate(from) || link.kind === 'join') return false;
      return link.kind === 'fork' || !(waitingGroups.has(from) || heldUp.has(to));
    });
  }
}
