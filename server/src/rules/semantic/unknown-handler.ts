import type { Rule } from '../../workflow/rule';
import { graphExample } from '../example';
import { checkRegisteredNames } from './unknown-registered-name';

export const unknownHandler: Rule = {
  id: 'unknown-handler',
  layer: 'semantic',
  severity: 'warning',
  summary: 'No handler of this name is registered.',
  explanation:
    'Silent until the project shows which handlers exist. Against those found in its Python source it is a warning, and against `handlers` in `flowvet.yaml` an error.',
  consequence: 'The node fails when it runs.',
  example: graphExample({
    nodes: '\n  - id: sort\n    type: compute\n<    handler: «sort_tikets»\n>    handler: sort_tickets',
    config: 'handlers: [sort_tickets]',
  }),
  part: (part, context) => checkRegisteredNames('handler', part, context),
};
