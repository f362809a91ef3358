import { expect, it } from 'vitest';
import { describeFaults, repairRate } from '../../support/faults';
import { MISREAD_FAULTS, REFUSED_FAULTS } from './faults';

describeFaults([...REFUSED_FAULTS, ...MISREAD_FAULTS]);

it('calls exactly the refused files invalid, and repairs at least 80% of them', async () => {
  const { invalid, unrepaired } = await repairRate(REFUSED_FAULTS);
  expect(invalid).toBe(REFUSED_FAULTS.length);
  expect((await repairRate(MISREAD_FAULTS)).invalid).toBe(0);
  expect(unrepaired.length / invalid, unrepaired.join('\n')).toBeLessThanOrEqual(0.2);
});
