import type { Fields } from '../../../syntax/fields';
import { scalarsIn } from '../../../syntax/navigate';
import type { Scalar } from '../../../syntax/tree';
import type { Name } from '../../../workflow/name';
import { KEY, keysInside } from '../../common/placeholders';

const IN_BRACES = new RegExp(String.raw`(?<!\$)\{ *(${KEY})(?= *[}.|[])`, 'dgu');
const AFTER_PREFIX = new RegExp(String.raw`\$(?:ctx|state)\.(${KEY})`, 'dgu');

/** Adds the keys that are written where Victor does not fill them in. A rename has to follow those too. */
export function withUnreadKeys(names: readonly Name[], fields: Fields): readonly Name[] {
  const local = fields.map('input_mapping').entries;
  const under = (...keys: string[]): Scalar[] =>
    keys.flatMap((key) => fields.node(key) ?? []).flatMap((node) => scalarsIn(node));
  const meant = [
    ...under('goal', 'prompt').flatMap((text) => keysInside(text, IN_BRACES).filter((key) => !local.has(key.text))),
    ...under('inputs', 'input_mapping', 'condition').flatMap((value) => keysInside(value, AFTER_PREFIX)),
  ];
  const unread = meant.filter(
    (key) => !names.some(({ scalar, offset }) => scalar === key.scalar && offset === key.offset),
  );
  return unread.length > 0 ? [...names, ...unread] : names;
}
