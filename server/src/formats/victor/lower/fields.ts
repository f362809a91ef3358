import { PYYAML } from '../../../syntax/dialect';
import { Fields } from '../../../syntax/fields';
import type { Entry } from '../../../syntax/tree';
import type { Part } from '../../../workflow/model';

/** Read again on request: keeping a map for each of ten thousand nodes would cost more than all else in them. */
export const fieldsOf = ({ syntax }: Part): Fields => new Fields(syntax, PYYAML);

/** Where a compute node's arguments are. */
export const inputsOf = (fields: Fields): Entry | undefined => fields.entry('inputs') ?? fields.entry('input_mapping');
