import { addEntries, appendTo, setEntry } from '../../../../syntax/edit/insert';
import { replaceInside, setScalar, setValue } from '../../../../syntax/edit/replace';
import { type Edits, together } from '../../../../syntax/edit/text-edit';
import type { Value } from '../../../../syntax/dialect';
import { type Fix, unsafeFix } from '../../../../workflow/finding';
import { quote } from '../../../../workflow/wording';
import type { Task, VeritasRule } from '../../model';
import type { Reading } from '../../reading/readings';
import { namesOf } from '../../runner/path';
import { ANNOUNCE, PLAN, veritasExample } from '../example';
import { readingsThat, written } from './shared';

export const placeholderOutOfScope: VeritasRule = {
  id: 'placeholder-out-of-scope',
  layer: 'semantic',
  severity: 'warning',
  onlyOn: 'veritas',
  summary: 'A prompt refers to something that its session’s context does not hold.',
  explanation:
    'An agent step’s `session.context` is `minimal` unless set. That holds only `task`, `workflow.id`, `workflow.runId` and `progress`: no variables, and no earlier steps. `full` holds everything, and `custom` adds `steps.<id>.output` for each id in `includeOutputsFrom`.',
  consequence: 'Veritas Kanban sends the braces to the agent unfilled.',
  example: veritasExample({
    steps: `${PLAN}${ANNOUNCE}
    input: Announce «{{steps.plan.output}}».
>    session: { context: custom, includeOutputsFrom: [plan] }`,
  }),
  workflow(workflow, { report }) {
    for (const reading of readingsThat('out-of-scope', workflow)) {
      const { use, task } = reading;
      const context = task.fields.map('session').string('context');
      const source = context === undefined ? 'the default context, `minimal`' : `the context ${quote(context)}`;
      report({
        at: use.at,
        message: `${written(use)} is not in ${source}.`,
        suggestion: 'Set `session.context` to `full`.',
        fixes: () => [
          includeFix(reading),
          unsafeFix('Let the step see everything, with `context: full`', setSession(task, 'full')),
        ],
      });
    }
  },
};

/** The narrower cure, where the prompt wants nothing but steps' outputs. */
function includeFix({ task, use, path }: Reading): Fix | undefined {
  const [root, , field] = namesOf(path);
  const wantsMore = task.uses.some(({ name }) => name?.namespace === 'key');
  if (use.name?.namespace !== 'node' || wantsMore || (root === 'steps' && field !== 'output')) return undefined;
  const id = use.name.text;
  const isIncluded = task.fields
    .map('session')
    .scalars('includeOutputsFrom')
    .some(({ text }) => text === id);
  return unsafeFix(
    `Let the step see the output of ${quote(id)}`,
    setSession(task, 'custom', isIncluded ? undefined : id),
    root === 'steps' ? [] : replaceInside(use.scalar, path.start, path.start + id.length, `steps.${id}.output`),
  );
}

function setSession({ fields }: Task, context: string, included?: string): Edits {
  const session = fields.map('session');
  const includes: Record<string, Value> = included === undefined ? {} : { includeOutputsFrom: [included] };
  if (session.mapping) {
    if (!session.entry('context') && !session.entry('includeOutputsFrom'))
      return addEntries(session.mapping, { context, ...includes });
    return together([
      session.string('context') === context ? [] : setEntry(session.mapping, 'context', context),
      included === undefined ? [] : appendTo(session.mapping, 'includeOutputsFrom', [included]),
    ]);
  }
  // `session` overrides the older key, so it takes that key's place and meaning.
  const older = fields.entry('fresh_session');
  const mode: Record<string, Value> = fields.value('fresh_session') === false ? { mode: 'reuse' } : {};
  const settings = { ...mode, context, ...includes };
  if (older && !fields.entry('session')) return together([setScalar(older.key, 'session'), setValue(older, settings)]);
  return fields.mapping && setEntry(fields.mapping, 'session', settings);
}
