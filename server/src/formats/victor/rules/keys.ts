import { once, onceEach } from '../../../base/once';
import { Speller } from '../../../workflow/spelling';
import type { VictorWorkflow } from '../model';

export interface Keys {
  /** The state keys that a node writes, or that the workflow declares as arguments. */
  readonly produced: ReadonlySet<string>;
  /** Those that only a faulty transform tries to set. That fault has its own finding. */
  readonly attempted: ReadonlySet<string>;
  readonly speller: () => Speller;
}

export const keysOf = onceEach(({ nodes, inputs }: VictorWorkflow): Keys => {
  const [produced, attempted] = [new Set(inputs), new Set<string>()];
  for (const { produces, transformation, names } of nodes) {
    for (const { text } of produces) produced.add(text);
    if (!transformation || transformation.assignment) continue;
    for (const { namespace, text } of names) if (namespace === 'key') attempted.add(text);
  }
  return { produced, attempted, speller: once(() => new Speller(produced)) };
});
