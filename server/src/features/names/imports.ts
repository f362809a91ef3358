import { Fields } from '../../syntax/fields';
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

export function importOf({ format, facts }: Model, part: Part | undefined): Import | undefined {
  const origin = part && format.authoring?.originOf?.(part, facts);
  return origin && { ...origin, path: origin.path.replaceAll('\\', '/'), part };
}

/** The parts that a file takes from another, by the id that they have there. */
export function importsOf(model: Model, path: string | undefined, id: string): Import[] {
  return model.file.parts
    .flatMap((part) => importOf(model, part) ?? [])
    .filter((each) => each.path === path && idIn(model, each)?.text === id);
}

/** Where the node at an offset is really defined, if that is in another file. */
export function homeOf(model: Model, offset: number): Home | undefined {
  const around = importOf(model, partAt(model.file, offset));
  const here = occurrenceAt(model.file, offset);
  const definition =
    here?.name.namespace === 'node'
      ? namedBy(model.file, here).occurrences.find(({ name, part }) => name === part.id && name.scalar.imported)
      : undefined;
  const origin = around && touches(around.at, offset) ? around : importOf(model, definition?.part);
  return origin && { path: origin.path, offset: startOf(idIn(model, origin) ?? origin.syntax) };
}

const idIn = ({ format }: Model, { syntax }: Origin): Scalar | undefined =>
  new Fields(syntax, format.dialect).scalar('id');
