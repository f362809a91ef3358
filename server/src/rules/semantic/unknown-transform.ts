import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { checkRegisteredNames } from './unknown-registered-name';

export const unknownTransform: Rule = {
  id: 'unknown-transform',
  layer: 'semantic',
  severity: 'warning',
  summary: 'No transform of this name is registered.',
  explanation:
    'Silent until the project shows which transforms exist. Against those found in its Python source it is a warning, and against `transforms` in `flowvet.yaml` an error.',
  consequence: 'The node fails when it runs.',
  example: graphExample({
    nodes: '\n  - id: sort\n    type: transform\n<    transform: «by_urgancy»\n>    transform: by_urgency',
    config: 'transforms: [by_urgency]',
  }),
  part: (part, context) => checkRegisteredNames('transform', part, context),
};
