import { Fields } from '../../syntax/fields';
import { spansInside } from '../../syntax/inside-scalar';
import { type Scalar, startOf } from '../../syntax/tree';
import type { Origin } from '../../workflow/authoring';
import type { Part } from '../../workflow/model';
import { type Model, partAt, touches } from '../model';
import { namedBy, occurrenceAt } from './occurrences';

export interface Import extends Origin {
  readonly part: Part;
}

/** An offset in another file. */
export interface Home {
  readonly path: string;
  readonly offset: number;
}

/** As `Facts.path` is written. */
export const slashed = (path: string): string => path.replaceAll('\\', '/');

export function importOf({ format, facts }: Model, part: Part | undefined): Import | undefined {
  const origin = part && format.authoring?.originOf?.(part, facts);
  return origin && { ...origin, path: slashed(origin.path), part };
}

/** The parts that a file takes from another, by the id that they have there. */
export function importsOf(model: Model, path: string | undefined, id: string): Import[] {
  return model.file.parts
    .flatMap((part) => importOf(model, part) ?? [])
    .filter((each) => each.path === path && writtenIn(model, each, 'id')?.text === id);
}

/** Where the name at an offset is really defined, if that is in another file. */
export function homeOf(model: Model, offset: number): Home | undefined {
  const around = importOf(model, partAt(model.file, offset));
  if (around && touches(around.at, offset))
    return { path: around.path, offset: startOf(writtenIn(model, around, 'id') ?? around.syntax) };

  const here = occurrenceAt(model.file, offset);
  const named = here ? namedBy(model.file, here).occurrences : [];
  const definition = named.find(({ name }) => name.defines && name.scalar.imported);
  const [origin, entry] = [importOf(model, definition?.part), definition?.name.scalar.parent];
  const written = origin && entry?.kind === 'entry' ? writtenIn(model, origin, entry.key.text) : undefined;
  const from = definition?.name.offset ?? 0;
  return origin && written && { path: origin.path, offset: startOf(spansInside(written)(from, from + 1)) };
}

const writtenIn = ({ format }: Model, { syntax }: Origin, key: string): Scalar | undefined =>
  new Fields(syntax, format.dialect).scalar(key);
