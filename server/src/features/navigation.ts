import type { Analysis } from '../check/analysis';
import type { Elsewhere } from '../syntax/positions';
import { type Extent, extentOf, modelOf } from './model';
import { declarationOf, localDefinitionAt } from './names/known';
import { type Home, homeOf } from './names/imports';
import { defines, isDefinedOutside, namedBy, occurrenceAt } from './names/occurrences';
import { usagesAt, writtenNames } from './names/usage';

export interface Reference extends Extent {
  readonly analysis: Analysis;
  readonly defines: boolean;
}

/** Where the name at an offset gets its meaning: here, in the file of a `$ref`, or in Python. */
export function definitionsAt(analysis: Analysis, offset: number): (Extent | Home | Elsewhere)[] {
  const home = homeAt(analysis, offset);
  if (home) return [home];
  const model = modelOf(analysis);
  const here = model && occurrenceAt(model.file, offset);
  const local = model && localDefinitionAt(model, offset);
  if (!here) return local ? [extentOf(local)] : [];
  const source = declarationOf(model, here.name)?.source;
  if (source) return [source];
  const { occurrences } = namedBy(model.file, here);
  return occurrences.filter((each) => defines(each, here.name.namespace)).map(({ name }) => extentOf(name.at));
}

/** Every place that names the thing at an offset. `others` are files that may use it too. */
export function referencesAt(analysis: Analysis, offset: number, others: readonly Analysis[] = []): Reference[] {
  return usagesAt(analysis, offset, others).flatMap((usage) =>
    writtenNames(usage).map(({ at, defines }) => ({ ...extentOf(at), analysis: usage.analysis, defines })),
  );
}

/** Where the node at an offset is defined, if a `$ref` brings it in. */
export function homeAt(analysis: Analysis, offset: number): Home | undefined {
  const model = modelOf(analysis);
  return model && homeOf(model, offset);
}

/** Text that another file must hold to use the name at an offset. Nothing, where no other file can. */
export function mentionAt(analysis: Analysis, offset: number): string | undefined {
  const model = modelOf(analysis);
  const here = model && occurrenceAt(model.file, offset);
  if (here && isDefinedOutside(here.name.namespace)) return here.name.text;
  return here?.workflow?.isFragment ? analysis.facts.path?.split('/').at(-1) : undefined;
}
