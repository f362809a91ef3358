import type { Member, Span } from '../syntax/tree';
import { components } from './graph/components';
import { Digraph } from './graph/digraph';
import { reach } from './graph/reach';
import type { WorkflowNode } from './model';
import type { Name } from './name';
import type { Spelling } from './spelling';

/**
 * `choice` edges are alternatives. A node's `fork` edges all run, their `join` edges lead to what follows, and the
 * forking node's own `next` is taken only after them. `failure` is taken when a node fails.
 */
export type EdgeKind = 'next' | 'choice' | 'fork' | 'join' | 'failure';

/** A way on, as one item states it. */
export interface Link {
  readonly kind: EdgeKind;
  /** Nothing, while the target is missing or no name. */
  readonly target: Name | undefined;
  readonly at: Span;
  /** The branch's name. */
  readonly label?: string | undefined;
  /** What to remove to remove the link. */
  readonly member?: Member | undefined;
  /** The engine never takes it. */
  readonly dead?: boolean | undefined;
}

export interface FlowEdge {
  readonly from: number;
  readonly to: number;
  /** `presumed` stands in for a broken reference, so that one cause gives one finding. */
  readonly origin: 'written' | 'implicit' | 'presumed';
  readonly link: Link;
}

export interface UnknownNode {
  readonly name: Name;
  readonly use: 'entry' | 'source' | 'target' | 'other';
  readonly spelling: Spelling | undefined;
  /** The node that the flow takes it to mean. */
  readonly presumed: number | undefined;
  /** That node's id is missing or faulty, and has its own finding. */
  readonly isEcho: boolean;
  /** The edge, for a source or a target. */
  readonly link?: Link;
  readonly from?: number | undefined;
}

/** What runs. Vertices are indices into `nodes`, and `end` is the one after the last. */
export class Flow {
  private liveGraph: Digraph | undefined;
  private reversedGraph: Digraph | undefined;
  private reached: Uint8Array | undefined;
  private foundLoops: number[][] | undefined;

  constructor(
    readonly nodes: readonly WorkflowNode[],
    /** By a name's identity. Of two nodes with one id, it holds the one that the engine keeps. */
    readonly indexOf: ReadonlyMap<string, number>,
    readonly entry: number | undefined,
    readonly edges: readonly FlowEdge[],
    readonly unknown: readonly UnknownNode[],
    /** The edges could not be read, so their absence proves nothing. */
    readonly isUncertain: boolean,
    /** The target that ends a run, where the format has one. */
    readonly endName: string | undefined,
  ) {}

  get end(): number {
    return this.nodes.length;
  }

  /** The edges that can be taken. */
  get live(): Digraph {
    return (this.liveGraph ??= this.graphOf(({ link }) => !link.dead));
  }

  get reversed(): Digraph {
    return (this.reversedGraph ??= this.live.reversed());
  }

  /** 1 for each vertex that a run can get to. */
  get reachable(): Uint8Array {
    return (this.reached ??= reach(this.live, this.entry === undefined ? [] : [this.entry]));
  }

  /** The sets of nodes that can all reach one another, each in the order of the file. */
  get loops(): readonly (readonly number[])[] {
    return (this.foundLoops ??= this.mayLoop() ? components(this.graphOf(isCertain)) : []);
  }

  /** Its arcs are indices into `edges`. */
  graphOf(wanted: (edge: FlowEdge) => boolean): Digraph {
    return Digraph.of(this.end + 1, this.edges, wanted);
  }

  /** The live edges that leave a node. */
  edgesFrom(node: number): FlowEdge[] {
    return this.edgesOf(this.live.arcsFrom(node));
  }

  /** The live edges that enter a node. */
  edgesTo(node: number): FlowEdge[] {
    return this.edgesOf(this.reversed.arcsFrom(node));
  }

  edgesOf(arcs: Iterable<number>): FlowEdge[] {
    return [...arcs].flatMap((arc) => this.edges[arc] ?? []);
  }

  /** A node with another's id, which the engine never sees. */
  isShadowed(node: number): boolean {
    const id = this.nodes[node]?.id;
    return id !== undefined && this.indexOf.get(id.identity) !== node;
  }

  private mayLoop(): boolean {
    return this.edges.some(({ from, to }) => to <= from);
  }
}

/** Live, and no guess. */
export const isCertain = (edge: FlowEdge): boolean => !edge.link.dead && edge.origin !== 'presumed';
