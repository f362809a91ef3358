import type { Analysis } from '../../check/analysis';
import { membersAt } from '../../syntax/navigate';
import type { Span } from '../../syntax/tree';
import { quote } from '../../workflow/wording';
import { type Extent, extentOf, type Model, modelOf, touches } from '../model';
import { occurrenceAt } from '../names/occurrences';
import { schemaPlaceOf } from '../schema-place';
import { describeKey, describeType } from './key';
import { describeName } from './name';

export interface Hover extends Extent {
  /** Plain text, in which backticks enclose code. Some of it comes from the file. */
  readonly paragraphs: readonly string[];
}

export function hoverAt(analysis: Analysis, offset: number): Hover | undefined {
  const model = modelOf(analysis);
  if (!model) return undefined;
  const here = occurrenceAt(model.file, offset);
  return (here && hover(here.name.at, describeName(model, here))) ?? schemaHover(model, offset);
}

function schemaHover({ file, format, facts }: Model, offset: number): Hover | undefined {
  const path = membersAt(file.document.root, offset);
  const [entry, place] = [path.at(-1), schemaPlaceOf(path, format)];
  if (entry?.kind !== 'entry' || !place) return undefined;
  const { key, value } = entry;
  if (touches(key, offset)) {
    const paragraphs = place.shape.meta.doc ? describeKey(place, facts) : [];
    return hover(key, paragraphs.length > 0 ? [`${quote(key.text)}: ${describeType(place)}`, ...paragraphs] : []);
  }
  const variant =
    value.kind === 'scalar' && touches(value, offset) ? place.chooses?.variants.get(value.text) : undefined;
  return hover(value, variant?.meta.doc ? [variant.meta.doc] : []);
}

function hover(at: Span, paragraphs: readonly string[]): Hover | undefined {
  return paragraphs.length > 0 ? { ...extentOf(at), paragraphs } : undefined;
}
