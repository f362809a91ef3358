import type { Fields } from '../../../syntax/fields';
import type { IgnoredKey } from '../../../workflow/schema/issue';
import { reroutes } from '../kanban/routing';
import { misspells, type VeritasPart } from '../model';

/** The keys of a step that another key, or the lack of one, leaves without effect. */
export function idleKeys(step: VeritasPart): IgnoredKey[] {
  const { fields } = step;
  const [session, onFail] = [fields.map('session'), fields.map('on_fail')];
  const isAgentStep = fields.string('type') === 'agent';
  const idle: IgnoredKey[] = [];
  const note = (map: Fields, key: string, ignored: IgnoredKey['ignored']): void => {
    const entry = map.entry(key);
    if (entry) idle.push({ kind: 'ignored', at: entry.key, grade: undefined, entry, ignored });
  };

  if (isAgentStep && session.mapping) {
    const agrees = (session.string('mode') !== 'reuse') === fields.value('fresh_session');
    note(fields, 'fresh_session', { because: '`session` takes its place.', severity: agrees ? 'info' : 'warning' });
  }
  if (isAgentStep && session.string('context') === 'full')
    note(session, 'includeOutputsFrom', { because: '`context: full` shows every earlier step.', severity: 'info' });
  if (isAgentStep && (session.string('context') ?? 'minimal') === 'minimal') {
    const because = 'Veritas Kanban reads it only with `context: custom`.';
    note(session, 'includeOutputsFrom', { because, severity: 'info', onlyOn: 'veritas' });
  }
  if (!reroutes(onFail) && !misspells(step, 'retry_step'))
    note(onFail, 'max_reroutes', { because: 'It bounds `retry_step`, and there is none.' });
  return idle;
}
