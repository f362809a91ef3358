import { printInline } from '../../syntax/edit/print';
import type { Format } from '../../workflow/format';
import { type ObjectShape, optionsOf, type Shape } from '../../workflow/schema/shape';
import { describeVariant } from '../hover/key';
import { alternativesOf } from '../schema-place';
import { escapeSnippet, type Suggestion } from './suggestion';

export function starterSnippet({ name, starter }: Format): Suggestion {
  const [label, text] = [`${name} workflow`, escapeSnippet(starter)];
  return { label, kind: 'snippet', text, isSnippet: true, detail: 'a small workflow to start from' };
}

/** One snippet for each type of a list's items, with the keys that it needs. `margin` indents its later lines. */
export function itemSnippets(shape: Shape, margin: string): Suggestion[] {
  const types = alternativesOf(shape).flatMap((each) =>
    each.kind === 'variants' ? [...each.variants].map(([type, keys]) => ({ type, keys, tag: each.discriminator })) : [],
  );
  return types.map(({ type, keys, tag }) => {
    let stops = 0;
    const lines = linesOf(keys, () => ++stops, { [tag]: type, id: `\${${++stops}:${type}}` });
    const text = lines.join(`\n${margin}`);
    return {
      label: type,
      kind: 'snippet',
      text,
      isSnippet: true,
      detail: `a new ${type} item`,
      paragraphs: [describeVariant(keys, tag)],
    };
  });
}

function linesOf(shape: ObjectShape, nextStop: () => number, given: Readonly<Record<string, string>> = {}): string[] {
  const isNeeded = (key: string, { optional, meta }: Shape): boolean =>
    !meta.ignored && (!optional || key in given || meta.example !== undefined || key === shape.meta.needsOneOf?.[0]);
  const needed = [...shape.fields].filter(([key, field]) => isNeeded(key, field));
  return needed
    .sort(([a], [b]) => Number(b === 'id') - Number(a === 'id'))
    .flatMap(([key, field]) => {
      const below = given[key] === undefined ? linesBelow(field, nextStop) : [];
      if (below.length > 0) return [`${key}:`, ...below.map((line) => `  ${line}`)];
      return `${key}: ${given[key] ?? valueOf(field, nextStop())}`;
    });
}

function linesBelow(shape: Shape, nextStop: () => number): string[] {
  if (shape.kind === 'object') return linesOf(shape, nextStop);
  if (shape.kind === 'record') return [`\${${nextStop()}:default}: $${nextStop()}`];
  const lines = shape.kind === 'list' && shape.element.kind === 'object' ? linesOf(shape.element, nextStop) : [];
  return lines.map((line, index) => (index === 0 ? `- ${line}` : `  ${line}`));
}

function valueOf(shape: Shape, stop: number): string {
  const [options, example] = [optionsOf(shape), shape.meta.example];
  if (options.length > 0) return `\${${stop}|${options.join(',')}|}`;
  if (example !== undefined) return `\${${stop}:${escapeSnippet(printInline(example, 'block'))}}`;
  return shape.kind === 'list' ? `[$${stop}]` : `$${stop}`;
}
