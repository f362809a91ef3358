import { completionAt } from '../../server/src/features/completion';
import { hintsIn } from '../../server/src/features/hints';
import { hoverAt } from '../../server/src/features/hover';
import type { Extent } from '../../server/src/features/model';
import { definitionsAt, referencesAt } from '../../server/src/features/navigation';
import { type Heading, outlineOf } from '../../server/src/features/outline';
import { rename } from '../../server/src/features/rename';
import { applyEdits } from '../../server/src/syntax/edit/text-edit';
import { analyse, type Setting, unmarked } from '../support/checking';

/** Marks the cursor. YAML has a use for the plain bar. */
const CURSOR = '¦';

async function at(markedText: string, setting?: Setting) {
  const text = unmarked(markedText);
  if (!text.includes(CURSOR)) throw new Error('The text has no cursor.');
  const analysis = await analyse(text.replace(CURSOR, ''), setting);
  // Reading a file takes off its byte order mark, which an editor may leave on.
  analysis.update(text.replace(CURSOR, ''));
  return { analysis, offset: text.indexOf(CURSOR) };
}

/** Two ways to put a cursor in a text. */
export function cursorsIn(text: string) {
  /** Replaces one piece by what is being typed there. */
  const swap = (old: string, typed: string) => {
    if (!text.includes(old)) throw new Error(`The text does not hold ${old}`);
    return text.replace(old, () => typed);
  };
  /** `place` is a piece of the text, with the cursor in it. */
  const cursorAt = (place: string) => swap(place.replace(CURSOR, ''), place);
  return { swap, cursorAt };
}

export async function labelsAt(text: string, setting?: Setting) {
  const { analysis, offset } = await at(text, setting);
  const { suggestions } = completionAt(analysis, offset);
  return suggestions.map(({ label, isSnippet }) => (isSnippet ? `<${label}>` : label));
}

/** The text after accepting a suggestion, as an editor would insert it, with each tab stop at its default. */
export async function accepted(text: string, label: string, setting?: Setting) {
  const { analysis, offset } = await at(text, setting);
  const { suggestions, start, end } = completionAt(analysis, offset);
  const chosen = suggestions.find((each) => (each.isSnippet ? `<${each.label}>` : each.label) === label);
  if (!chosen) throw new Error(`${label} is not among ${suggestions.map((each) => each.label).join(', ')}`);
  const indent = /^ */.exec(analysis.text.slice(0, start).split('\n').at(-1)!)![0];
  const expanded = chosen.text
    .replace(/\$\{\d+:((?:\\.|[^}])*)\}|\$\{\d+\|([^,|]*)[^}]*\}|\$\d+/g, '$1$2')
    .replace(/\\(.)/g, '$1')
    .replaceAll('\n', `\n${indent}`);
  return applyEdits(analysis.text, [{ start, end, text: chosen.isSnippet ? expanded : chosen.text }]);
}

export async function hovered(text: string, setting?: Setting) {
  const { analysis, offset } = await at(text, setting);
  return hoverAt(analysis, offset)?.paragraphs.join('\n');
}

function enclosed(text: string, extents: readonly Extent[]) {
  const sign = (offset: number, mark: string) => ({ start: offset, end: offset, text: mark });
  const marks = extents.flatMap(({ start, end }) => [sign(start, '«'), sign(end, '»')]);
  const lines = applyEdits(text, marks).split('\n');
  return lines.filter((line) => line.includes('«')).map((line) => line.trim());
}

/** The lines that name the thing at the cursor, with « and » around each place. */
export async function referenced(text: string, setting?: Setting) {
  const { analysis, offset } = await at(text, setting);
  return enclosed(analysis.text, referencesAt(analysis, offset));
}

export async function defined(text: string, setting?: Setting) {
  const { analysis, offset } = await at(text, setting);
  const here = definitionsAt(analysis, offset).filter((target) => 'start' in target);
  return enclosed(analysis.text, here);
}

/** The lines that a rename changes. */
export async function renamed(text: string, name: string, setting?: Setting) {
  const { analysis, offset } = await at(text, setting);
  const before = analysis.text.split('\n');
  const after = applyEdits(analysis.text, rename(analysis, offset, name)[0]?.edits ?? []).split('\n');
  return after.filter((line, index) => line !== before[index]).map((line) => line.trim());
}

export async function outlined(text: string, setting?: Setting) {
  const lines = ({ name, detail, children }: Heading): string[] => [
    `${name} ${detail}`.trim(),
    ...children.flatMap(lines).map((line) => `  ${line}`),
  ];
  return outlineOf(await analyse(text, setting)).flatMap(lines);
}

/** The lines that have a hint, with the hint in ‹ and ›. */
export async function hinted(text: string, setting?: Setting) {
  const hints = hintsIn(await analyse(text, setting), { start: 0, end: text.length });
  const edits = hints.map(({ offset, label }) => ({ start: offset, end: offset, text: ` ‹${label}›` }));
  const lines = applyEdits(text, edits).split('\n');
  return lines.filter((line) => line.includes('‹')).map((line) => line.trim());
}
