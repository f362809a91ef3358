import { expect, it } from 'vitest';
import { describeFaults, repairRate } from '../../support/faults';
import { REFUSED_FAULTS, VICTOR_FAULTS } from './faults';

describeFaults(VICTOR_FAULTS);

it('calls exactly the refused files invalid, and repairs at least 80% of them', async () => {
  const { invalid, unrepaired } = await repairRate(VICTOR_FAULTS);
  expect(invalid).toBe(REFUSED_FAULTS.length);
  expect((await repairRate(REFUSED_FAULTS)).invalid).toBe(invalid);
  expect(unrepaired.length / invalid, unrepaired.join('\n')).toBeLessThanOrEqual(0.2);
});
