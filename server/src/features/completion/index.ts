import type { Analysis } from '../../check/analysis';
import { FORMATS } from '../../formats';
import { columnOf, lineEnd, lineStart, skipTrivia } from '../../syntax/lines';
import { type Entry, type Member, startOf } from '../../syntax/tree';
import type { Format } from '../../workflow/format';
import type { Extent } from '../model';
import { alternativesOf, schemaPlaceOf } from '../schema-place';
import { keySuggestions } from './keys';
import { namesFor } from './names';
import { PROBE, type Probe, probeAt } from './probe';
import { itemSnippets, starterSnippet } from './snippets';
import type { Completion, Suggestion } from './suggestion';
import { valueSuggestions } from './values';

const WORD_BEFORE = /(?:[\p{L}\p{N}_$][\p{L}\p{N}_-]{0,200})?$/u;
const WORD_AFTER = /^[\p{L}\p{N}_-]*/u;

/** What can be written at an offset, and the word that it replaces. */
export function completionAt(analysis: Analysis, offset: number): Completion {
  const { text, format } = analysis;
  const word = wordAt(text, offset);
  const probe = format && probeAt(analysis, format, word);
  const suggestions = probe ? suggestionsFor(probe).map((each) => ({ ...each, text: probe.lead + each.text })) : [];
  return { ...word, suggestions: [...startersFor(analysis, word), ...suggestions] };
}

function wordAt(text: string, offset: number): Extent {
  const before = WORD_BEFORE.exec(text.slice(Math.max(lineStart(text, offset), offset - 200), offset))?.[0] ?? '';
  const after = WORD_AFTER.exec(text.slice(offset, lineEnd(text, offset)))?.[0] ?? '';
  return { start: offset - before.length, end: offset + after.length };
}

/** Whole workflows, in a file that holds nothing but comments and the word at the cursor. */
function startersFor({ text, format, facts }: Analysis, { start, end }: Extent): Suggestion[] {
  const first = skipTrivia(text, Number(text.startsWith('\uFEFF')));
  if (facts.isJson || columnOf(text, start) > 0 || first < start || skipTrivia(text, end) < text.length) return [];
  return FORMATS.filter((each: Format) => each === (format ?? each)).map(starterSnippet);
}

function suggestionsFor(probe: Probe): Suggestion[] {
  const { path, scalar, isKey, model } = probe;
  const member = path.at(-1);
  if (!member) return [];
  if (scalar.text !== PROBE) return isKey ? [] : namesFor(probe).map((name) => ({ ...name, text: name.label }));
  if (isKey && member.kind === 'entry') return atKey(probe, member);
  const place = schemaPlaceOf(path, model.format);
  return place
    ? valueSuggestions(probe, place, member.parent)
    : namesFor(probe).map((name) => ({ ...name, text: name.label }));
}

/** A word that starts a line was read as a key. Alone in its map, it may as well start a value or an item. */
function atKey(probe: Probe, entry: Entry): Suggestion[] {
  const { path, model, closer } = probe;
  const above = path.slice(0, -1);
  const [holder, place] = [above.at(-1), schemaPlaceOf(above, model.format)];
  if (!place) return [];
  const keys = keySuggestions(probe, entry, place);
  if (closer !== ': ' || !holder || entry.parent.entries.length > 1) return keys;
  const list = alternativesOf(place.shape).find((shape) => shape.kind === 'list');
  if (list) return itemSnippets(list.element, '- ', '  ');
  return [
    ...itemSnippets(place.shape, '', marginOf(probe, holder)),
    ...keys,
    ...valueSuggestions(probe, place, holder.parent),
  ];
}

/** The editor indents a snippet's lines as far as the dash, and keys stand further in. */
function marginOf({ offset }: Probe, holder: Member): string {
  const { text } = holder.item.source;
  const dash = startOf(holder);
  return lineStart(text, dash) === lineStart(text, offset) ? ' '.repeat(offset - dash) : '';
}
