import { lineEnd, lineStart } from '../syntax/lines';
import { lastAtOrBefore } from '../syntax/search';
import { endOf, startOf } from '../syntax/tree';
import { isNode, type Part, type Workflow } from '../workflow/model';
import { nodeIds } from './from-workflow';

/** Gives the id of the drawn node that an offset is in. An entry of an edge list counts as the first node it names. */
export function nodeLocator(parts: readonly Part[], workflow: Workflow): (offset: number) => string | undefined {
  const { text } = workflow.syntax.item.source;
  const ids = nodeIds(workflow);
  const indexes = new Map<Part, number>(workflow.nodes.map((node, index) => [node, index]));
  const items = parts
    .flatMap((part) => (part.element ? { part, start: startOf(part.element), end: endOf(part.element) } : []))
    .sort((a, b) => a.start - b.start);

  const indexOf = (part: Part): number | undefined => {
    if (isNode(part)) return indexes.get(part);
    const named = part.names.find(({ namespace }) => namespace === 'node');
    return named && workflow.flow.indexOf.get(named.identity);
  };
  const itemAt = (offset: number): Part | undefined => {
    const position = lastAtOrBefore(items, offset, ({ start }) => start);
    const [before, after] = [items[position], items[position + 1]];
    // An item also has the rest of its last line, and the indentation of its first.
    if (before && (offset < before.end || offset <= lineEnd(text, before.end - 1))) return before.part;
    return after && offset >= lineStart(text, after.start) ? after.part : undefined;
  };
  return (offset) => {
    const part = itemAt(offset);
    return part && ids[indexOf(part) ?? -1];
  };
}
