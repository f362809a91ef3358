import { contextIn, printInline, printKey } from '../../syntax/edit/print';
import { type Edits, insertAt, replaceSpan, together } from '../../syntax/edit/text-edit';
import { columnOf, nextLineStart, skipTrivia } from '../../syntax/lines';
import { endOf, type Entry, type Mapping, sourceOf, startOf } from '../../syntax/tree';
import { type Fix, unsafeFix } from '../../workflow/finding';
import type { Shape } from '../../workflow/schema/shape';

/** Turns a map into the list of `item`s that was meant: one item without its dash, items by id, or `source: target`. */
export function mapToListFix(map: Mapping, item: Shape): Fix | undefined {
  const shapes = item.kind === 'variants' ? [...item.variants.values()] : [item];
  const takes = (key: string): boolean => shapes.some((shape) => shape.kind === 'object' && shape.fields.has(key));
  const name = ['id', 'source'].find(takes);
  // `[a: 1]` holds a map without braces.
  if (name === undefined || map.entries.length === 0 || (map.flow && !sourceOf(map).startsWith('{'))) return undefined;
  const keys = map.entries.map(({ key }) => key.text);
  if (keys.includes('<<')) return undefined;
  // Keys that repeat are several items without dashes, and nothing says where each starts.
  if (keys.includes(name)) return new Set(keys).size < keys.length ? undefined : unsafeFix('Make it a list', wrap(map));
  const items = map.entries.map((entry) => (name === 'id' ? keyAsId(entry) : pairAsEdge(entry)));
  return unsafeFix('Make it a list', map.flow ? swapBrackets(map) : [], ...items);
}

function wrap(map: Mapping): Edits {
  const [start, end] = [startOf(map), endOf(map)];
  if (map.flow) return together([insertAt(start, '['), insertAt(end, ']')]);
  const { text } = map.item.source;
  const edits = insertAt(start, '- ');
  for (let line = nextLineStart(text, start); line < end; line = nextLineStart(text, line)) {
    if (!'\r\n'.includes(text.charAt(line))) edits.push(...insertAt(line, '  '));
  }
  return edits;
}

function swapBrackets(map: Mapping): Edits {
  const [start, end] = [startOf(map), endOf(map)];
  return [
    { start, end: start + 1, text: '[' },
    { start: end - 1, end, text: ']' },
  ];
}

/** The lines below the key stay where they are. */
function keyAsId({ key, value, alias, parent }: Entry): Edits {
  if (value.kind !== 'map' || alias) return undefined;
  const { source } = key.item;
  const [start, body] = [startOf(key), startOf(value)];
  const afterColon = skipTrivia(source.text, endOf(key)) + 1;
  const hasId = value.entries.some((entry) => entry.key.text === 'id');
  const context = value.flow ? contextIn(value) : 'block';
  const id = `${printKey('id', context)}: ${printInline(key.text, context)}`;
  if (value.flow) {
    const gap = /^\s*/.exec(source.text.slice(body + 1, endOf(value)))?.[0] ?? '';
    const separator = value.entries.length === 0 ? '' : `,${gap ? '' : ' '}`;
    const lead = parent.flow
      ? { start, end: afterColon + Number(source.text[afterColon] === ' '), text: '' }
      : { start, end: afterColon, text: '-' };
    return together([[lead], hasId ? [] : insertAt(body + 1, gap + id + separator)]);
  }
  if (hasId) return [{ start, end: afterColon, text: '-' }];
  const depth = columnOf(source.text, body) - columnOf(source.text, start);
  if (depth < 2 || source.hasAnchor(afterColon, body + 1)) return undefined;
  return [{ start, end: afterColon, text: '-'.padEnd(depth) + id }];
}

function pairAsEdge(entry: Entry): Edits {
  const { key, value, parent } = entry;
  const isOneLine = !/[\n#]/.test(sourceOf(entry));
  if (value.kind !== 'scalar' || value.text === '' || entry.alias || !isOneLine) return undefined;
  const edge = printInline({ source: key.text, target: value.text }, contextIn(parent));
  return replaceSpan(entry, parent.flow ? edge : `- ${edge}`);
}
