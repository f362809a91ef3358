import { Fields } from '../../syntax/fields';

const SAMPLE = 20;

/** The first items of a list, which are enough to tell a format by. */
export function sampleOf(owner: Fields, key = 'nodes'): Fields[] {
  const elements = owner.elements(key).slice(0, SAMPLE);
  return elements.map(({ value }) => new Fields(value, owner.dialect));
}

export const holdsAny = (fields: Fields, keys: readonly string[]): boolean =>
  keys.some((key) => fields.entries.has(key));

/** At any depth of a text that need not parse. */
export const hasJsonKey = (text: string, key: string): boolean => new RegExp(`[{,]\\s*"${key}":`).test(text);
