import { expect, it } from 'vitest';
import { GRAPH_FAULTS } from '../formats/graph/faults';
import { repairRate } from '../support/faults';

it('`fix --unsafe` makes at least 80% of the invalid graphs of the fault set valid', async () => {
  const { invalid, unrepaired } = await repairRate(GRAPH_FAULTS);
  expect(unrepaired.length / invalid, unrepaired.join('\n')).toBeLessThanOrEqual(0.2);
});
