import { setEntry } from '../../../../syntax/edit/insert';
import type { Edits } from '../../../../syntax/edit/text-edit';
import type { Fields } from '../../../../syntax/fields';
import { reroutes } from '../../kanban/routing';

/** Writes an escalation where Veritas Kanban will get to it. */
export function setLastResort(step: Fields, target: string): Edits {
  const onFail = step.map('on_fail');
  const [owner, key] = reroutes(onFail) ? [onFail, 'on_exhausted'] : [step, 'on_fail'];
  const policy = owner.map(key).mapping;
  if (policy) return setEntry(policy, 'escalate_to', target);
  return owner.mapping && setEntry(owner.mapping, key, { escalate_to: target });
}
