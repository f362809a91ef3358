import type { Edits } from '../../syntax/edit/text-edit';
import { lineEnd, lineStart, startsLine } from '../../syntax/lines';
import { type Element, endOf, type List, startOf } from '../../syntax/tree';

/** Moves an element, as it is written and with its comments, to stand before the one at `to`. */
export function moveElement(list: List, from: number, to: number): Edits {
  const { source } = list.item;
  const first = Math.min(from, to);
  const places = list.elements.slice(first, Math.max(from + 1, to)).map(extentOf);
  // An alias may not come before its anchor.
  if (list.imported || places.some(({ start, end }) => source.hasAnchor(start, end))) return undefined;
  const texts = places.map(({ start, end }) => source.text.slice(start, end));
  texts.splice(to > from ? texts.length - 1 : 0, 0, ...texts.splice(from - first, 1));
  return places.map((place, index) => ({ ...place, text: texts[index] ?? '' }));
}

function extentOf(element: Element): { start: number; end: number } {
  const { text } = element.item.source;
  const start = startOf(element);
  if (element.parent.flow) return { start, end: endOf(element) };
  const end = lineEnd(text, endOf(element));
  if (!startsLine(text, start)) return { start, end };
  const margin = text.slice(lineStart(text, start), start);
  let line = lineStart(text, start);
  while (line > 0 && text.startsWith(`${margin}#`, lineStart(text, line - 1))) line = lineStart(text, line - 1);
  return { start: line + margin.length, end };
}
