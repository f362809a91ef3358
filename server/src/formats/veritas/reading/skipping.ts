import type { Step, VeritasWorkflow } from '../model';

/** Whether a run can get past a step that has not completed. */
export function mayBeSkipped({ fields }: Step, { jumpsAhead }: VeritasWorkflow): boolean {
  const onFail = fields.map('on_fail');
  const policies = [onFail, onFail.map('on_exhausted'), fields.map('on_false')];
  return jumpsAhead || policies.some((policy) => policy.string('escalate_to') === 'skip');
}
