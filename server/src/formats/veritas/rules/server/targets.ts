import { Fields } from '../../../../syntax/fields';
import type { VeritasWorkflow } from '../../model';

export function targetsOf({ frame: { fields } }: VeritasWorkflow, type: string): Fields[] {
  const targets = fields.elements('outputTargets').map(({ value }) => new Fields(value, fields.dialect));
  return targets.filter((target) => target.string('type') === type);
}

export function isScheduled({ frame }: VeritasWorkflow): boolean {
  const schedule = frame.fields.map('schedule');
  return schedule.value('enabled') === true && schedule.string('mode') !== 'manual';
}
