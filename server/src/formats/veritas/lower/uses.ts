import type { Fields } from '../../../syntax/fields';
import { spansInside } from '../../../syntax/inside-scalar';
import type { Scalar } from '../../../syntax/tree';
import { type Name, nameInside } from '../../../workflow/name';
import type { Site, Use } from '../model';
import { BUILT_IN_ROOTS } from '../reading/built-ins';
import { type Extent, parsePath, type Path } from '../runner/path';
import { parseTemplate } from '../runner/template';

/** The text under a key. A value of another type has its own finding. */
export function textAt(fields: Fields, key: string): Scalar | undefined {
  return fields.string(key)?.trim() ? fields.scalar(key) : undefined;
}

export function placeholdersIn(scalar: Scalar | undefined, site: Site): Use[] {
  return scalar ? usesOf(scalar, site, parseTemplate(scalar.text)) : [];
}

export function usesOf(scalar: Scalar, site: Site, found: readonly (Extent & { readonly path?: Path })[]): Use[] {
  const inside = spansInside(scalar);
  const nameOf = ({ segments: [root, second, third] }: Path): Name | undefined => {
    const named = (segment: typeof root, namespace: 'node' | 'key'): Name | undefined =>
      segment && nameInside(scalar, segment.start, segment.name, inside(segment.start, segment.end), namespace);
    if (root?.name === 'steps') return named(second, 'node');
    if (root?.name === 'workflow' && second?.name === 'variables') return named(third, 'key');
    // Only the whole workflow can say whether a bare name is a step's.
    return BUILT_IN_ROOTS.includes(root?.name ?? '') ? undefined : named(root, 'key');
  };
  return found.map(({ start, end, path }) => {
    const named = path ?? leadingPath(scalar.text.slice(start, end), start);
    return { site, scalar, start, end, at: inside(start, end), path, name: named && nameOf(named) };
  });
}

/** The path before an index or a filter. No engine fills that placeholder in, but it still names something. */
function leadingPath(placeholder: string, start: number): Path | undefined {
  const [, opening = '', text] = /^(\{\{\s*)([^\s[|]+)\s*[[|]/.exec(placeholder) ?? [];
  return text === undefined ? undefined : parsePath(text, start + opening.length);
}
