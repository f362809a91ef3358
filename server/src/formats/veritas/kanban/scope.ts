import type { Step, Task, VeritasWorkflow } from '../model';
import { PROGRESS, RETRY_CONTEXT, RUN, RUN_ID, TASK, WORKFLOW_FIELDS } from '../reading/built-ins';
import { type Holding, list, map, scalar, unknown } from '../reading/holding';
import { mayBeSkipped } from '../reading/skipping';
import { CODEX } from './providers';

export const BUILT_INS = new Map<string, Holding>([
  ['task', TASK],
  ['workflow', map('the workflow', WORKFLOW_FIELDS)],
  ['run', RUN],
  ['pipeline', map('the workflow’s pipeline', {}, true)],
  ['progress', PROGRESS],
  ['_retryContext', RETRY_CONTEXT],
]);

const MINIMAL = new Map<string, Holding>([
  ['task', TASK],
  ['workflow', map('the workflow', { id: WORKFLOW_FIELDS.id, runId: RUN_ID })],
  ['progress', PROGRESS],
]);

/** Stands for the header lines, the reply and the closing lines, which equal no literal. */
const REPORT = 'Header\nReply\nSTATUS: done\n';

const RESULTS = new Map<string | undefined, Holding>([
  [
    'loop',
    map('a loop’s result', {
      iterations: list('the iterations'),
      completed: list('the items that were done'),
    }),
  ],
  [
    'parallel',
    map('a parallel step’s result', {
      subSteps: list(
        'the sub-steps',
        map('a sub-step’s result', {
          id: scalar('its id'),
          status: scalar('its status', ['fulfilled', 'rejected']),
          output: scalar('its output'),
          error: scalar('why it failed'),
        }),
      ),
      completed: scalar('the number of sub-steps that succeeded'),
      failed: scalar('the number of sub-steps that failed'),
    }),
  ],
  [
    'gate',
    map('a gate’s result', {
      passed: scalar('whether it passed', [true]),
      condition: scalar('its condition'),
      approvedBy: scalar('who approved it'),
      approvedAt: scalar('when it was approved'),
      humanApproved: scalar('whether a person approved it'),
    }),
  ],
]);

export const asksForYaml = ({ fields }: Task): boolean => /\.ya?ml$/.test(fields.map('output').string('file') ?? '');

export function resultOf(step: Step, workflow: VeritasWorkflow): Holding {
  const absent = mayBeSkipped(step, workflow) ? [undefined] : [];
  const result = RESULTS.get(step.type);
  if (result) return { ...result, values: [{}, ...absent], step };
  if (step.type !== 'agent') return { ...unknown('a step’s result'), step };
  if (!asksForYaml(step)) return { ...scalar('the text of an agent’s report', [REPORT, ...absent]), step };
  // A reply with its own `OUTPUT:` line keeps the server from adding the one that breaks the YAML.
  const canParse = workflow.agentOf(step)?.provider !== CODEX && step.fields.string('input')?.includes('OUTPUT:');
  return canParse
    ? { ...unknown('an agent’s reply, parsed as YAML'), step }
    : { kind: 'unparsed', doc: 'the text of an agent’s report', values: [REPORT, undefined], step };
}

export function recordOf(step: Step, workflow: VeritasWorkflow): Holding {
  const statuses = mayBeSkipped(step, workflow) ? ['completed', undefined] : ['completed'];
  return map('the record of a completed step', {
    output: resultOf(step, workflow),
    status: scalar('the step’s status', statuses),
    duration: scalar('the seconds that the step took'),
  });
}

export function narrowScopeOf(task: Task, workflow: VeritasWorkflow): ReadonlyMap<string, Holding> | undefined {
  const session = task.fields.map('session');
  const context = session.string('context') ?? 'minimal';
  // A misspelt context has its own finding.
  if (task.type !== 'agent' || task.noun !== 'step' || !['minimal', 'custom'].includes(context)) return undefined;
  if (context === 'minimal') return MINIMAL;
  const included = session.scalars('includeOutputsFrom').flatMap(({ text }) => {
    const step = workflow.stepNamed(text);
    return step ? [[text, map('an included step', { output: resultOf(step, workflow) })] as const] : [];
  });
  return new Map([...MINIMAL, ['steps', map('the included steps', Object.fromEntries(included))]]);
}
