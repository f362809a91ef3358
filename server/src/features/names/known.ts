import type { Scalar } from '../../syntax/tree';
import type { DeclaredName } from '../../workflow/facts';
import type { Name, Namespace, RegisteredKind } from '../../workflow/name';
import { type Model, partAt, touches, wordAt } from '../model';

const NOUNS: Partial<Record<Namespace, string>> = { pipelineRole: 'pipeline role' };

export const nounOf = (namespace: Namespace): string => NOUNS[namespace] ?? namespace;

export const isDeclarable = (namespace: Namespace): namespace is RegisteredKind | 'role' =>
  ['handler', 'condition', 'transform', 'role'].includes(namespace);

/** What the project's configuration or Python says of a name. */
export function declarationOf(
  { facts }: Model,
  { namespace, text }: Pick<Name, 'namespace' | 'text'>,
): DeclaredName | undefined {
  return isDeclarable(namespace) ? facts.declared[namespace]?.names.get(text) : undefined;
}

/** The names that a part's prose at this offset has to itself. */
export function localNamesAt({ file, format }: Model, offset: number): readonly Scalar[] {
  const part = partAt(file, offset);
  const isInBraces = /\{ *$/.test(file.document.text.slice(Math.max(offset - 4, 0), offset));
  const isInProse = part?.prose.some((scalar) => touches(scalar, offset));
  return (part && isInProse && isInBraces ? format.authoring?.localNames?.(part) : undefined) ?? [];
}

/** The key that defines the local name at an offset. */
export function localDefinitionAt(model: Model, offset: number): Scalar | undefined {
  const { text } = model.file.document;
  const { start, end } = wordAt(text, offset);
  return localNamesAt(model, start).find((key) => key.text === text.slice(start, end));
}
