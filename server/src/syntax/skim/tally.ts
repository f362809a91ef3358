import { type Extent, passedLimit, scalarWeight } from '../limits';
import type { Size } from '../parse/anchors';

interface Collection {
  readonly anchor: string | undefined;
  readonly weightBefore: number;
  deepest: number;
}

/** What may be written in a scalar and not be part of its value: a header, comments, escapes, quotes and margins. */
const NOT_VALUE = /^[|>][^\n]*|#[^\n]*|\\\s*\w*|["']|\s\s+/g;

/** Adds up nesting and alias expansion from a text's nodes, told in order. It keeps only the sizes of anchors. */
export class Tally implements Extent {
  aliasWeight = 0;
  depth = 0;
  private weight = 0;
  private anchor: string | undefined;
  private readonly sizes = new Map<string, Size>();
  private readonly collections: Collection[] = [];

  private get level(): number {
    return this.collections.length;
  }

  get isPastLimit(): boolean {
    return passedLimit(this) !== undefined;
  }

  /** The anchor belongs to the next node. Until that node is complete, an alias to it adds nothing. */
  name(anchor: string): void {
    this.anchor = anchor;
    this.sizes.delete(anchor);
  }

  /** No node came, so an anchor that waits for one names an empty value. */
  skip(): void {
    if (this.anchor !== undefined) this.scalar('');
  }

  scalar(source: string): void {
    const weight = scalarWeight(source) > 1 ? scalarWeight(source.replace(NOT_VALUE, '').trim()) : 1;
    this.weight += weight;
    if (this.anchor !== undefined) this.sizes.set(this.anchor, { weight, depth: 0 });
    this.anchor = undefined;
  }

  alias(name: string): void {
    const size = this.sizes.get(name);
    if (!size) return;
    this.weight += size.weight;
    this.aliasWeight += size.weight;
    this.reach(this.level + size.depth);
  }

  open(): void {
    this.collections.push({ anchor: this.anchor, weightBefore: this.weight++, deepest: 0 });
    this.anchor = undefined;
    this.reach(this.level);
  }

  close(): void {
    this.skip();
    const closed = this.collections.pop();
    if (!closed) return;
    const { anchor, weightBefore, deepest } = closed;
    if (anchor !== undefined)
      this.sizes.set(anchor, { weight: this.weight - weightBefore, depth: deepest - this.level });
    this.reach(deepest);
  }

  private reach(depth: number): void {
    const innermost = this.collections.at(-1);
    if (innermost && depth > innermost.deepest) innermost.deepest = depth;
    if (depth > this.depth) this.depth = depth;
  }
}
