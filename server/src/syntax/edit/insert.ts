import type { ExactValue } from '../dialect';
import { columnOf, lineBreakOf, lineEnd, lineStart, startsLine } from '../lines';
import { endOf, type Entry, type List, type Mapping, type Member, membersOf, startOf } from '../tree';
import { blockLines, contextIn, elementLines, joinLines, printInline, printKey } from './print';
import { setValue } from './replace';
import { type Edits, insertAt } from './text-edit';

/** Adds entries after `after`, which is the last entry unless given. */
export function addEntries(mapping: Mapping, entries: Readonly<Record<string, ExactValue>>, after?: Entry): Edits {
  const previous = after?.parent === mapping ? after : mapping.entries.findLast(({ key }) => !key.imported);
  if (mapping.imported) return undefined;
  if (!mapping.flow) return previous && insertLinesAfter(previous, blockLines(entries));
  const context = contextIn(mapping);
  const printed = Object.entries(entries).map(
    ([key, value]) => `${printKey(key, context)}: ${printInline(value, context)}`,
  );
  return insertInFlow(mapping, previous, printed);
}

/** Sets a key's value, adding the key if it is not written in this very map. */
export function setEntry(mapping: Mapping, key: string, value: ExactValue): Edits {
  const entry = mapping.entries.findLast((candidate) => candidate.key.text === key && !candidate.key.imported);
  return entry ? setValue(entry, value) : addEntries(mapping, { [key]: value });
}

/** Adds elements so that the first has this index, at the end unless given. They follow their neighbour's style. */
export function addElements(list: List, values: readonly ExactValue[], index = list.elements.length): Edits {
  if (list.imported) return undefined;
  const previous = list.elements[index - 1];
  if (list.flow) {
    const context = contextIn(list);
    const printed = values.map((value) => printInline(value, context));
    return insertInFlow(list, previous, printed);
  }
  const neighbour = previous ?? list.elements[0];
  if (!neighbour) return undefined;
  const { text } = list.item.source;
  const inline = neighbour.value.kind !== 'scalar' && neighbour.value.flow;
  const gap = isSpacedOut(list) ? [''] : [];
  const blocks = values.map((value) => elementLines(value, inline));
  if (previous)
    return insertLinesAfter(
      previous,
      blocks.flatMap((lines) => [...gap, ...lines]),
    );
  const column = columnOf(text, startOf(neighbour));
  return insertAt(
    startOf(neighbour),
    joinLines([...blocks.flatMap((lines) => [...lines, ...gap]), ''], column, text) + ' '.repeat(column),
  );
}

/** Appends to the list under a key, making the list if the key is absent or null. */
export function appendTo(mapping: Mapping, key: string, values: readonly ExactValue[]): Edits {
  const entry = mapping.entries.findLast((candidate) => candidate.key.text === key);
  return entry?.value.kind === 'list' ? addElements(entry.value, values) : setEntry(mapping, key, values);
}

function isSpacedOut(list: List): boolean {
  const last = list.elements.at(-1);
  if (!last || list.elements.length < 2) return false;
  const { text } = list.item.source;
  const line = lineStart(text, startOf(last));
  return /\n\r?\n$/.test(text.slice(Math.max(0, line - 3), line));
}

function insertLinesAfter(previous: Member, lines: readonly string[]): Edits {
  const { text } = previous.item.source;
  return insertAt(lineEnd(text, endOf(previous)), joinLines(['', ...lines], columnOf(text, startOf(previous)), text));
}

function insertInFlow(collection: Mapping | List, previous: Member | undefined, printed: readonly string[]): Edits {
  const { text } = collection.item.source;
  // `[a: 1]` holds a map without braces, which has room for one entry only.
  if (!'[{'.includes(text.charAt(startOf(collection)))) return undefined;
  const neighbour = previous ?? membersOf(collection)[0];
  if (!neighbour) return insertAt(startOf(collection) + 1, printed.join(', '));
  const start = startOf(neighbour);
  const separator = startsLine(text, start)
    ? `,${lineBreakOf(text)}${text.slice(lineStart(text, start), start)}`
    : ', ';
  return previous
    ? insertAt(endOf(previous), separator + printed.join(separator))
    : insertAt(start, printed.join(separator) + separator);
}
