import { PYYAML } from '../../syntax/dialect';
import { Fields } from '../../syntax/fields';
import type { Scalar } from '../../syntax/tree';
import type { Part } from '../../workflow/model';

/** The names that `input_mapping` gives a node's goal. */
export function localNames({ syntax }: Part): Scalar[] {
  return [...new Fields(syntax, PYYAML).map('input_mapping').entries.values()].map(({ key }) => key);
}
