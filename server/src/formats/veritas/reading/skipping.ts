import { escalationsOf, type Step, type VeritasWorkflow } from '../model';

/** Whether a run can get past a step that has not completed. */
export function mayBeSkipped({ fields }: Step, { jumpsAhead }: VeritasWorkflow): boolean {
  return jumpsAhead || escalationsOf(fields).some((policy) => policy.string('escalate_to') === 'skip');
}
