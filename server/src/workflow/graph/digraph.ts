interface Arc {
  readonly from: number;
  readonly to: number;
}

/**
 * A directed graph in flat arrays, for the keystroke path: building graphlib's takes longer than every check on this.
 * The slots from `first(v)` up to `first(v + 1)` are the arcs that leave `v`.
 */
export class Digraph {
  private constructor(
    readonly size: number,
    private readonly offsets: Int32Array,
    private readonly heads: Int32Array,
    private readonly arcs: Int32Array,
  ) {}

  /** An arc is named by its index in `all`. */
  static of<T extends Arc>(size: number, all: readonly T[], wanted: (arc: T) => boolean): Digraph {
    const [tails, heads, arcs] = [new Int32Array(all.length), new Int32Array(all.length), new Int32Array(all.length)];
    let count = 0;
    all.forEach((arc, index) => {
      if (!wanted(arc)) return;
      tails[count] = arc.from;
      heads[count] = arc.to;
      arcs[count++] = index;
    });
    return Digraph.sorted(size, tails.subarray(0, count), heads, arcs);
  }

  private static sorted(size: number, tails: Int32Array, heads: Int32Array, arcs: Int32Array): Digraph {
    const offsets = new Int32Array(size + 1);
    for (const tail of tails) offsets[tail + 1] = (offsets[tail + 1] ?? 0) + 1;
    for (let vertex = 1; vertex <= size; vertex++)
      offsets[vertex] = (offsets[vertex] ?? 0) + (offsets[vertex - 1] ?? 0);
    const free = offsets.slice();
    const graph = new Digraph(size, offsets, new Int32Array(tails.length), new Int32Array(tails.length));
    for (let index = 0; index < tails.length; index++) {
      const tail = tails[index] ?? 0;
      const slot = free[tail] ?? 0;
      free[tail] = slot + 1;
      graph.heads[slot] = heads[index] ?? 0;
      graph.arcs[slot] = arcs[index] ?? 0;
    }
    return graph;
  }

  first(vertex: number): number {
    return this.offsets[vertex] ?? 0;
  }

  head(slot: number): number {
    return this.heads[slot] ?? 0;
  }

  arc(slot: number): number {
    return this.arcs[slot] ?? 0;
  }

  degree(vertex: number): number {
    return this.first(vertex + 1) - this.first(vertex);
  }

  successors(vertex: number): Int32Array {
    return this.heads.subarray(this.first(vertex), this.first(vertex + 1));
  }

  arcsFrom(vertex: number): Int32Array {
    return this.arcs.subarray(this.first(vertex), this.first(vertex + 1));
  }

  reversed(): Digraph {
    const tails = new Int32Array(this.heads.length);
    for (let vertex = 0; vertex < this.size; vertex++) {
      for (let slot = this.first(vertex); slot < this.first(vertex + 1); slot++) tails[slot] = vertex;
    }
    return Digraph.sorted(this.size, this.heads, tails, this.arcs);
  }
}
