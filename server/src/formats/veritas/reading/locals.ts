import type { Step } from '../model';

/** The names that a loop gives its own templates, beside `loop`. */
export function localNamesOf({ fields }: Step): { item: string; index: string } {
  const loop = fields.map('loop');
  return { item: loop.string('item_var') ?? 'item', index: loop.string('index_var') ?? 'index' };
}

/** Every name that only this step's own templates have. */
export const localRootsOf = (step: Step): string[] =>
  step.type === 'loop' ? ['loop', ...Object.values(localNamesOf(step))] : [];
