import { lineEnd, lineStart } from '../syntax/lines';
import { lastAtOrBefore } from '../syntax/search';
import { endOf, startOf } from '../syntax/tree';
import { isNode, type Part, type Workflow, type WorkflowNode } from '../workflow/model';

interface Item {
  readonly part: Part;
  readonly start: number;
  readonly end: number;
}

/** Finds the node of a workflow that an offset is in. An entry of an edge list counts as the first node it names. */
export class NodeLocator {
  private readonly items: Item[] = [];
  private readonly indexes = new Map<WorkflowNode, number>();

  constructor(
    parts: readonly Part[],
    private readonly workflow: Workflow,
  ) {
    for (const part of parts) {
      if (part.element) this.items.push({ part, start: startOf(part.element), end: endOf(part.element) });
    }
    this.items.sort((a, b) => a.start - b.start);
    workflow.nodes.forEach((node, index) => this.indexes.set(node, index));
  }

  /** The node's index. */
  nodeAt(offset: number): number | undefined {
    const part = this.partAt(offset);
    if (part && isNode(part)) return this.indexes.get(part);
    const named = part?.names.find(({ namespace }) => namespace === 'node');
    return named && this.workflow.flow.indexOf.get(named.identity);
  }

  /** An item also has the rest of its last line, and the indentation of its first. */
  private partAt(offset: number): Part | undefined {
    const { text } = this.workflow.syntax.item.source;
    const position = lastAtOrBefore(this.items, offset, ({ start }) => start);
    const [before, after] = [this.items[position], this.items[position + 1]];
    if (before && (offset < before.end || offset <= lineEnd(text, before.end - 1))) return before.part;
    return after && offset >= lineStart(text, after.start) ? after.part : undefined;
  }
}
