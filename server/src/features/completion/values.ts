import { contextIn, printInline } from '../../syntax/edit/print';
import { type List, type Mapping, membersOf } from '../../syntax/tree';
import { optionsOf } from '../../workflow/schema/shape';
import { describeVariant } from '../hover/key';
import { alternativesOf, type SchemaPlace } from '../schema-place';
import { type Candidate, namesFor } from './names';
import type { Probe } from './probe';
import type { Suggestion } from './suggestion';

/** The values that fit a place: its enum's, true and false, or the names of its namespace. */
export function valueSuggestions(probe: Probe, place: SchemaPlace, holder: List | Mapping): Suggestion[] {
  const context = probe.model.facts.isJson ? 'json' : contextIn(holder);
  const isQuoted = probe.scalar.style !== 'plain';
  const siblings = holder.kind === 'list' ? membersOf(holder).map(({ value }) => value) : [];
  const listed = new Set(siblings.flatMap((value) => (value.kind === 'scalar' ? value.text : [])));
  const print = (text: string): string =>
    isQuoted ? printInline(text, 'json').slice(1, -1) : printInline(text, context);
  const shapes = alternativesOf(place.shape);
  const strings = candidatesFor(probe, place).filter(({ label }) => !listed.has(label));
  // A list's names are welcome right after its key too, and bring their brackets.
  const takesScalar = shapes.some(({ kind }) => kind === 'scalar' || kind === 'any');
  const takesList = shapes.some(({ kind }) => kind === 'list');
  if (!takesScalar)
    return takesList && !isQuoted ? strings.map((each) => ({ ...each, text: `[${print(each.label)}]` })) : [];

  const isFlag = !isQuoted && shapes.some((shape) => shape.kind === 'scalar' && shape.type === 'boolean');
  return [
    ...strings.map((each) => ({ ...each, text: print(each.label) })),
    ...(isFlag ? ['true', 'false'] : []).map((label) => ({ label, kind: 'value', text: label }) as const),
  ];
}

function candidatesFor(probe: Probe, { shape, refers, chooses }: SchemaPlace): Candidate[] {
  if (chooses) {
    return [...chooses.variants].map(([label, keys]) => {
      return { label, kind: 'value', paragraphs: [describeVariant(keys, chooses.discriminator)] };
    });
  }
  const options = alternativesOf(shape).flatMap((each) =>
    each.kind === 'scalar' && each.type === 'string' ? optionsOf(each) : [],
  );
  return [
    ...options.map((label): Candidate => ({
      label,
      kind: 'value',
      detail: label === shape.meta.default ? 'default' : undefined,
    })),
    ...namesFor(probe, refers),
  ];
}
