import type { Analysis } from '../../check/analysis';
import { membersAt } from '../../syntax/navigate';
import type { Span } from '../../syntax/tree';
import { quote } from '../../workflow/wording';
import { scopedNames } from '../completion/names';
import { probeAt } from '../completion/probe';
import { type Extent, extentOf, type Model, modelOf, touches, wordAt } from '../model';
import { localDefinitionAt } from '../names/known';
import { namedBy, occurrenceAt } from '../names/occurrences';
import { schemaPlaceOf } from '../schema-place';
import { describeKey, describeType, describeVariant } from './key';
import { describeName } from './name';

export interface Hover extends Extent {
  /** Plain text, in which backticks enclose code. Some of it comes from the file. */
  readonly paragraphs: readonly string[];
}

export function hoverAt(analysis: Analysis, offset: number): Hover | undefined {
  const model = modelOf(analysis);
  if (!model) return undefined;
  const here = occurrenceAt(model.file, offset);
  const isForeign = here && namedBy(model.file, here).occurrences.every(({ name }) => !name.defines);
  return (
    schemaHover(model, offset) ??
    localHover(model, offset) ??
    (!here || isForeign ? scopeHover(analysis, offset) : undefined) ??
    (here && hover(here.name.at, describeName(model, here)))
  );
}

function schemaHover(model: Model, offset: number): Hover | undefined {
  const { file, facts } = model;
  const path = membersAt(file.document.root, offset);
  const [entry, place] = [path.at(-1), schemaPlaceOf(path, model)];
  if (entry?.kind !== 'entry' || !place) return undefined;
  const { key, value } = entry;
  if (touches(key, offset)) {
    if (occurrenceAt(file, offset)?.name.scalar === key) return undefined;
    const paragraphs = place.shape.meta.doc ? describeKey(place, facts) : [];
    return hover(key, paragraphs.length > 0 ? [`${quote(key.text)}: ${describeType(place)}`, ...paragraphs] : []);
  }
  if (value.kind !== 'scalar' || !touches(value, offset) || !place.chooses) return undefined;
  const variant = place.chooses.variants.get(value.text);
  return hover(value, variant ? [describeVariant(variant, key.text)] : []);
}

function localHover(model: Model, offset: number): Hover | undefined {
  const key = localDefinitionAt(model, offset);
  const value = key?.parent?.value;
  if (!key || value?.kind !== 'scalar') return undefined;
  const paragraphs = [`${quote(key.text)}: this node’s own name for ${quote(value.text)}`];
  return { ...wordAt(model.file.document.text, offset), paragraphs };
}

/** What the format says of a word of a template or an expression that nothing in the file defines. */
function scopeHover(analysis: Analysis, offset: number): Hover | undefined {
  const word = wordAt(analysis.text, offset);
  const text = analysis.text.slice(word.start, word.end);
  const mayKnow = text !== '' && analysis.format?.authoring?.namesInScope !== undefined;
  const probe = mayKnow ? probeAt(analysis, word, { lead: '', closers: [''] }) : undefined;
  const found = probe && scopedNames(probe)?.find(({ name }) => name === text);
  return found && { ...word, paragraphs: [`${quote(text)}: ${found.detail}`] };
}

function hover(at: Span, paragraphs: readonly string[]): Hover | undefined {
  return paragraphs.length > 0 ? { ...extentOf(at), paragraphs } : undefined;
}
