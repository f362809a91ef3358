import { pairElements } from '../../meaning/pairing';
import type { Part, Workflow } from '../../workflow/model';
import type { Version } from '../version';

/** One workflow, before and after. */
export interface Counterparts {
  readonly before: Workflow;
  readonly after: Workflow | undefined;
  /** For each node of `before`, its index in `after`. A renamed node has one, and a deleted node has none. */
  readonly successors: readonly (number | undefined)[];
}

export function counterpartsOf(earlier: Version, later: Version): Counterparts[] {
  const [old, now] = [earlier.file.workflows, later.file.workflows];
  return old.map((before, index) => {
    const namesake = now.find(({ name }) => name === before.name);
    const after = namesake ?? (old.length === now.length ? now[index] : undefined);
    return { before, after, successors: successorsOf(before.nodes, after?.nodes ?? [], earlier) };
  });
}

export function successorsOf(
  before: readonly Part[],
  after: readonly Part[],
  { format }: Version,
): (number | undefined)[] {
  const values = (parts: readonly Part[]): unknown[] => parts.map(({ syntax }) => format.dialect.value(syntax));
  const successors: (number | undefined)[] = before.map(() => undefined);
  for (const [index, origin] of pairElements(values(before), values(after)).entries()) {
    if (origin !== undefined) successors[origin] = index;
  }
  return successors;
}
