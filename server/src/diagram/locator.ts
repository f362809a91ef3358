import { lastAtOrBefore } from '../base/search';
import { lineEnd, lineStart } from '../syntax/lines';
import { endOf, startOf } from '../syntax/tree';
import { isNode, type Part, type Workflow } from '../workflow/model';

interface Item {
  /** The index of the node that it stands for. */
  readonly node: number | undefined;
  readonly start: number;
  readonly end: number;
  /** The item that it is written in, as a sub-step is in its step. */
  outer?: Item | undefined;
}

/** Finds the node of a workflow that an offset is in. An entry of an edge list counts as the first node it names. */
export class NodeLocator {
  private readonly items: Item[] = [];
  private readonly text: string;

  constructor(parts: readonly Part[], { nodes, flow, syntax }: Workflow) {
    this.text = syntax.item.source.text;
    nodes.forEach((node, index) => this.add(node, index));
    for (const part of parts) {
      const named = isNode(part) ? undefined : part.names.find(({ namespace }) => namespace === 'node');
      if (named) this.add(part, flow.indexOf.get(named.identity));
    }
    this.items.sort((a, b) => a.start - b.start);
    this.items.forEach((item, position) => {
      item.outer = innermost(this.items[position - 1], ({ end }) => item.start < end);
    });
  }

  /** The node's index. An item also has the indentation of its first line, and the rest of its last. */
  nodeAt(offset: number): number | undefined {
    const position = lastAtOrBefore(this.items, offset, ({ start }) => start);
    const holder = innermost(this.items[position], ({ end }) => offset < end || offset <= lineEnd(this.text, end - 1));
    if (holder) return holder.node;
    const next = this.items[position + 1];
    return next && offset >= lineStart(this.text, next.start) ? next.node : undefined;
  }

  private add({ element }: Part, node: number | undefined): void {
    if (element) this.items.push({ node, start: startOf(element), end: endOf(element) });
  }
}

function innermost(from: Item | undefined, holds: (item: Item) => boolean): Item | undefined {
  let item = from;
  while (item && !holds(item)) item = item.outer;
  return item;
}
