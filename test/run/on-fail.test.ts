import { expect, it } from 'vitest';
import { approveStep, resumeRun } from '../../server/src/run/answer';
import { agentStep, failFirst, ran } from './harness';

it.each([
  [4, 'completed'],
  [3, 'failed'],
])('retry %i against four failures is %s', async (retry, status) => {
  const run = await ran([agentStep('a', failFirst(4), { on_fail: { retry, retry_delay_ms: 5 } })]);
  expect(run.step('a')).toMatchObject({ status, retries: retry });
  expect(run.calls()).toHaveLength(retry + 1);
});

it('retry_step runs everything from its target again, and says why', async () => {
  const run = await ran([
    agentStep('plan', 'true'),
    agentStep('build', "echo '{{_retryContext.failedStep}}'"),
    agentStep('lint', 'true'),
    agentStep('test', failFirst(1), { on_fail: { retry_step: 'build' } }),
  ]);
  expect(run.calls()).toEqual(['plan', 'build', 'lint', 'test', 'build', 'lint', 'test']);
  expect(run.step('build').output).toBe('test');
});

it('retry_step to a later step runs it, and then the failed step again', async () => {
  const run = await ran([
    agentStep('test', '[ -e repaired ]', { on_fail: { retry_step: 'repair' } }),
    agentStep('ship', 'true'),
    agentStep('repair', 'touch repaired'),
  ]);
  expect(run.calls()).toEqual(['test', 'repair', 'test', 'ship']);
  expect(run.view().status).toBe('completed');
});

it.each(['', false])('takes a retry_step of %j for none', async (retry_step) => {
  const run = await ran([agentStep('a', 'false', { on_fail: { retry_step, escalate_to: 'skip' } })]);
  expect(run.statuses()).toEqual(['skipped']);
});

it('ends when two steps send the run to each other', async () => {
  const to = (retry_step: string) => ({ on_fail: { retry_step, max_reroutes: 2 } });
  const run = await ran([agentStep('a', 'false', to('b')), agentStep('b', 'false', to('a'))]);
  expect(run.calls()).toEqual(['a', 'b', 'a', 'b', 'a']);
});

it.each([
  [{}, ['completed', 'failed', 'pending']],
  [{ on_exhausted: { escalate_to: 'skip' }, escalate_to: 'human' }, ['completed', 'skipped', 'completed']],
  [{ on_exhausted: { escalate_to: 'human' } }, ['completed', 'blocked', 'pending']],
  [{ escalate_to: 'human' }, ['completed', 'blocked', 'pending']],
])('past max_reroutes, %j gives %j', async (policy, statuses) => {
  const on_fail = { retry_step: 'a', max_reroutes: 1, ...policy };
  const run = await ran([agentStep('a', 'true'), agentStep('b', 'false', { on_fail }), agentStep('c', 'true')]);
  expect(run.statuses()).toEqual(statuses);
  expect(run.calls().slice(0, 4)).toEqual(['a', 'b', 'a', 'b']);
});

it('hands a step to another agent, once', async () => {
  const on_fail = { escalate_to: 'agent:senior', on_exhausted: { escalate_to: 'skip' } };
  const run = await ran([
    agentStep('a', '[ $FLOWVET_AGENT_ID = senior ]', { on_fail }),
    agentStep('b', 'false', { on_fail }),
  ]);
  expect(run.statuses()).toEqual(['completed', 'skipped']);
  expect(run.calls()).toEqual(['a', 'a', 'b', 'b']);
});

it("keeps a skipped step's failed reply from later steps", async () => {
  const skipped = agentStep('a', 'echo ok: true; false', { on_fail: { escalate_to: 'skip' } });
  const run = await ran([skipped, { id: 'gate', type: 'gate', condition: 'a.ok and a.status == "skipped"' }]);
  expect(run.step('gate').values).toEqual([
    { path: 'a.ok', value: 'missing' },
    { path: 'a.status', value: '"skipped"' },
  ]);
});

it('lets a person try an escalated step again, or accept its reply', async () => {
  const on_fail = { retry: 1, escalate_to: 'human', escalate_message: '{{workflow.id}} is stuck' };
  const run = await ran([
    agentStep('a', 'echo draft', { acceptance_criteria: ['final'], on_fail }),
    agentStep('b', 'echo {{a}}'),
  ]);
  expect(run.view().block).toMatchObject({ step: 'a', message: 'sample is stuck' });
  await resumeRun(run.folder(), run.means);
  await approveStep(run.folder(), 'a', run.means);
  expect(run.calls()).toEqual(['a', 'a', 'a', 'a', 'b']);
  expect(run.step('b').output).toBe('draft');
});
