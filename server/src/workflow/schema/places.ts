import { onceEach } from '../../base/once';
import type { Shape } from './shape';

const placesIn = onceEach((root: Shape) => {
  const places = new Map<string, Set<string>>();
  collect(root, '', places);
  return places;
});

/** The paths of the maps in which a schema takes this key, such as `steps[].on_fail`. The top level is ''. */
export function placesOf(root: Shape, key: string): string[] {
  return [...(placesIn(root).get(key) ?? [])];
}

function collect(shape: Shape, path: string, places: Map<string, Set<string>>): void {
  const below = (step: string): string => (path ? `${path}.${step}` : step);
  if (shape.kind === 'list') collect(shape.element, `${path}[]`, places);
  if (shape.kind === 'record') collect(shape.value, below('*'), places);
  if (shape.kind === 'union') for (const option of shape.options) collect(option, path, places);
  if (shape.kind === 'variants') for (const variant of shape.variants.values()) collect(variant, path, places);
  if (shape.kind !== 'object') return;
  for (const [key, field] of shape.fields) {
    if (field.meta.ignored) continue;
    places.set(key, (places.get(key) ?? new Set<string>()).add(path));
    collect(field, below(key), places);
  }
}
