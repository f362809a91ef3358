import type { DeclaredName } from '../../workflow/facts';
import type { Part } from '../../workflow/model';
import type { Name, Namespace, RegisteredKind } from '../../workflow/name';
import type { Model } from '../model';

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

/** The results that a part's condition can give. */
export function resultsOf(model: Model, part: Part): readonly string[] | undefined {
  const condition = part.names.find(({ namespace }) => namespace === 'condition');
  return (
    model.format.authoring?.resultsOf?.(part, model.facts) ?? (condition && declarationOf(model, condition)?.results)
  );
}
