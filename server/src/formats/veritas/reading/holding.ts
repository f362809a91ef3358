import type { Value } from '../../../syntax/dialect';
import { isListValue, isScalarValue } from '../../../syntax/edit/print';
import type { Step } from '../model';

/** What a name is known to hold before the run. */
export interface Holding {
  /** `unparsed` is an agent's reply that the engine tries, and mostly fails, to parse. */
  readonly kind: 'unknown' | 'scalar' | 'list' | 'map' | 'unparsed';
  /** A noun phrase, for messages and completion. */
  readonly doc: string;
  readonly fields?: ReadonlyMap<string, Holding>;
  /** It may have other fields than those listed. */
  readonly isOpen?: boolean;
  readonly element?: Holding;
  /** Every value that it can have, where that is known. */
  readonly values?: readonly unknown[];
  /** The value in the file, which a caller may replace. */
  readonly written?: Value;
  /** The step whose result it is. */
  readonly step?: Step;
}

export const unknown = (doc: string): Holding => ({ kind: 'unknown', doc, isOpen: true });
export const scalar = (doc: string, values?: readonly unknown[]): Holding => ({ kind: 'scalar', doc, values });
export const list = (doc: string, element = unknown('an item')): Holding => ({ kind: 'list', doc, element });

export function map(doc: string, fields: Readonly<Record<string, Holding>>, isOpen = false): Holding {
  return { kind: 'map', doc, fields: new Map(Object.entries(fields)), isOpen };
}

export function fieldOf(holding: Holding, name: string): Holding | undefined {
  if (holding.kind === 'list') {
    if (name === 'length') return scalar('the number of items');
    return /^\d+$/.test(name) ? holding.element : undefined;
  }
  // `<id>.output` is the habit of asking for the result itself, and no field of the reply.
  if (holding.kind === 'unparsed')
    return name === 'output' && holding.values ? undefined : { ...holding, values: undefined };
  return holding.fields?.get(name) ?? (holding.isOpen ? unknown('a field') : undefined);
}

/** An empty variable only stands in for what the caller sends, so it says nothing of its shape. */
export function holdingOf(written: Value): Holding {
  if (written === null || written === '') return { ...unknown('a variable'), written };
  if (isScalarValue(written)) return { ...scalar(`a variable of type ${typeof written}`), written };
  if (isListValue(written)) {
    const [first] = written;
    const element = first === undefined || isScalarValue(first) ? undefined : map('an item', {}, true);
    return { ...list('a variable that holds a list', element), written };
  }
  const fields = Object.entries(written).map(([name, value]) => [name, holdingOf(value)] as const);
  return { ...map('a variable that holds a map', Object.fromEntries(fields), fields.length === 0), written };
}
