import type { Fields } from '../../syntax/fields';
import { nearestSpelling } from '../spelling';
import type { UnknownKey } from './issue';
import type { ObjectShape } from './shape';

/** The key that an unknown one probably stands for: one that has it as an alias, else the nearest spelling. */
export function meantKey(key: string, fields: Fields, shape: ObjectShape): UnknownKey['meant'] {
  const aliased = [...shape.fields].find(([, field]) => field.meta.aliases?.includes(key))?.[0];
  const spelling = aliased === undefined ? nearestSpelling(key, shape.fields.keys()) : { word: aliased, certain: true };
  const field = spelling && shape.fields.get(spelling.word);
  return field && { ...spelling, shape: field, isPresent: fields.entries.has(spelling.word) };
}
