import { quote } from '../../../../workflow/wording';
import type { Use, VeritasWorkflow } from '../../model';
import { isNeverTrue } from '../../reading/gates';
import { type Reading, readingsOf } from '../../reading/readings';
import type { Resolution } from '../../reading/scope';

export type Resolved<Kind extends Resolution['kind']> = Reading & {
  readonly resolution: Resolution & { readonly kind: Kind };
};

/** The paths that resolve in this way, less those in a gate that is never true, whose finding covers them. */
export function readingsThat<Kind extends Resolution['kind']>(kind: Kind, workflow: VeritasWorkflow): Resolved<Kind>[] {
  return [...readingsOf(workflow).values()].filter(
    (reading): reading is Resolved<Kind> => reading.resolution.kind === kind && !isNeverTrue(reading.step, workflow),
  );
}

export const written = ({ scalar, start, end }: Use): string => quote(scalar.text.slice(start, end));

/** What comes of a path that finds nothing. */
export function whenMissing({ site }: Use, { engine }: VeritasWorkflow): string {
  if (site === 'over') return 'The loop fails.';
  if (site === 'condition') return 'That part of the condition is false.';
  return site === 'file' ? 'The braces stay in the file’s name.' : engine.unfilled;
}
