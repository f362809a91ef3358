import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { checkRegisteredNames } from './unknown-registered-name';

export const unknownCondition: Rule = {
  id: 'unknown-condition',
  layer: 'semantic',
  severity: 'warning',
  summary: 'No condition of this name is registered.',
  explanation:
    'Silent until the project shows which conditions exist. Against those found in its Python source it is a warning, and against `conditions` in `flowvet.yaml` an error.',
  consequence: 'No branch can be chosen.',
  example: graphExample({
    edges:
      '\n  - source: sort\n    type: conditional\n<    condition: «queue_is_emtpy»\n>    condition: queue_is_empty\n    target: { empty: __end__ }',
    config: 'conditions: [queue_is_empty]',
  }),
  part: (part, context) => checkRegisteredNames('condition', part, context),
};
