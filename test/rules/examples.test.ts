import { ALL_RULES, FORMAT_NAMES } from '../../server/src/formats';
import { describeFaults } from '../support/faults';

describeFaults(
  ALL_RULES.flatMap(({ id, example }) =>
    example && FORMAT_NAMES.includes(example.format) ? [{ ...example, rule: id, name: 'example' }] : [],
  ),
);
