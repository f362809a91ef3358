import { readdirSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { approveStep, resumeRun } from '../../server/src/run/answer';
import { agentStep, failFirst, humanGate, ran } from './harness';

const loopStep = (input: string, loop = {}, rest = {}) => ({
  ...agentStep('each', input, rest),
  type: 'loop',
  loop: { over: '{{xs}}', ...loop },
});
const over = (...xs: unknown[]) => ({ variables: { xs } });

describe('completion', () => {
  // Each item is the exit code of its iteration.
  it.each([
    [undefined, false, [0, 0, 0], 'completed', 3, 0],
    ['all_done', false, [0, 1, 0], 'failed', 1, 1],
    ['all_done', true, [0, 1, 0], 'completed', 2, 1],
    ['all_done', true, [1, 1], 'failed', 0, 2],
    ['all_done', false, [], 'completed', 0, 0],
    ['any_done', false, [0, 0, 0], 'completed', 1, 0],
    ['any_done', true, [1, 0, 0], 'completed', 1, 1],
    ['any_done', true, [1, 1], 'failed', 0, 2],
    ['first_success', true, [1, 1, 0, 0], 'completed', 1, 2],
    ['first_success', false, [1, 0], 'failed', 0, 1],
  ])('%s, continue_on_error %s, over %j is %s', async (completion, continue_on_error, codes, status, done, failed) => {
    const run = await ran([loopStep('exit {{item}}', { completion, continue_on_error })], over(...codes));
    expect(run.view().status).toBe(status);
    expect(run.step('each').loopState).toMatchObject({
      totalIterations: codes.length,
      currentIteration: done + failed,
      completedIterations: done,
      failedIterations: failed,
    });
    expect(run.calls()).toHaveLength(done + failed);
  });
});

it('says how to get past a failure when one success would do', async () => {
  const run = await ran([loopStep('exit {{item}}', { completion: 'any_done' })], over(1, 0));
  expect(run.step('each').error).toContain('set "continue_on_error: true"');
});

it("runs over a step's list with its own variables, and leaves a summary", async () => {
  const input = `echo '{{story.n}} {{i}} {{loop.index}}/{{loop.total}} {{loop.completed}} {{loop.results.length}}'`;
  const run = await ran([
    agentStep('plan', `echo '[{"n": "a"}, {"n": "b"}]'`),
    loopStep(input, { over: 'plan.output', item_var: 'story', index_var: 'i' }),
    agentStep('after', "echo '{{each.completedIterations}} {{each.completed.1.n}} {{each.iterations.0.output}}'"),
  ]);
  expect(run.step('each').iterations?.map(({ output }) => output)).toEqual(['a 0 0/2 [] 0', 'b 1 1/2 [{"n":"a"}] 1']);
  expect(run.step('after').output).toBe('2 b a 0 0/2 [] 0');
});

it('reports the items past max_iterations', async () => {
  const said: string[] = [];
  const run = await ran([loopStep('true', { max_iterations: 2 })], over(1, 2, 3, 4, 5), {
    report: (line) => said.push(line),
  });
  expect(run.step('each').loopState).toMatchObject({ totalIterations: 2, leftOutItems: 3 });
  expect(said).toContain('each: max_iterations leaves out 3 of 5 items');
});

it.each([
  ['{{nope}}', 'nope is missing'],
  ['workflow.id', 'workflow.id is "sample"'],
])('fails over %s', async (path, message) => {
  expect((await ran([loopStep('true', { over: path })])).step('each').error).toContain(message);
});

it("writes nothing outside the run's folder", async () => {
  const items = ['../../etc/passwd', '../../../../escaped', '..\\..\\escaped', '..', '../run.json', '', 'nul\0'];
  const agents = async () => ({ text: 'reply' });
  const run = await ran([loopStep('', {}, { output: { file: '{{item}}' } })], over(...items), { agents });
  const outputs = run.folder().outputPath('');
  const files = readdirSync(run.cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const elsewhere = files.filter((file) => relative(outputs, file.parentPath) !== '').map((file) => file.name);
  expect(elsewhere.sort()).toEqual(['.gitignore', 'input.json', 'released.json', 'run.json', 'workflow.json']);
  expect(readdirSync(outputs)).toHaveLength(items.length + 1);
  expect(run.view().status).toBe('completed');
});

it.each([
  [undefined, 2],
  [false, 1],
])('with fresh_session_per_iteration %s uses %i sessions', async (fresh_session_per_iteration, count) => {
  const run = await ran([loopStep('echo $FLOWVET_SESSION_ID', { fresh_session_per_iteration })], over(1, 2));
  expect(new Set(run.step('each').iterations?.map(({ output }) => output)).size).toBe(count);
});

it('retries only the iteration that failed', async () => {
  const step = loopStep('{{item}}', {}, { on_fail: { retry: 1 } });
  const run = await ran([step], over('true', failFirst(1), 'true'));
  expect(run.view().status).toBe('completed');
  expect(run.calls()).toHaveLength(4);
});

it('runs an iteration again when new input has changed its item', async () => {
  const run = await ran(
    [loopStep('{{item}}', {}, { on_fail: { escalate_to: 'human' } })],
    over('echo a', 'echo b', 'false'),
  );
  await resumeRun(run.folder(), { ...run.means, input: { xs: ['echo a', 'echo c'] } });
  expect(run.step('each').iterations?.map(({ output }) => output)).toEqual(['a', 'c']);
  expect(run.calls()).toHaveLength(4);
});

it('goes on with the other items when a person accepts the iteration that failed', async () => {
  const run = await ran([loopStep('exit {{item}}', {}, { on_fail: { escalate_to: 'human' } })], over(0, 1, 0));
  await approveStep(run.folder(), 'each', run.means);
  expect(run.step('each')).toMatchObject({ status: 'completed', loopState: { completedIterations: 3 } });
  expect(run.calls()).toHaveLength(3);
});

describe('verify_each', () => {
  const verified = { verify_each: true, verify_step: 'check' };

  it('runs the verify step after each iteration, and not again in its own place', async () => {
    const check = agentStep('check', 'echo {{item}}={{each.output}}');
    const run = await ran(
      [loopStep('echo did-{{item}}', verified), check, agentStep('after', 'echo {{check}}')],
      over(1, 2),
    );
    expect(run.calls()).toEqual(['each', 'check', 'each', 'check', 'after']);
    expect(run.step('after').output).toBe('2=did-2');
  });

  it('fails the iteration that a gate does not accept', async () => {
    const check = { id: 'check', type: 'gate', condition: 'each.ok == true' };
    const run = await ran([check, loopStep('echo ok: {{item}}', verified)], over(true, false, true));
    expect(run.step('each').error).toContain('Iteration 2/3 failed. "check" did not accept it.');
  });

  it('shows the values of a gate that blocks it, and not when the agent is what failed', async () => {
    const step = loopStep('{{item}}', verified, { on_fail: { escalate_to: 'human' } });
    const run = await ran([step, humanGate('check', 'each.ok == true')], over('echo ok: false'));
    expect(run.step('each')).toMatchObject({ status: 'blocked', values: [{ path: 'each.ok', value: 'false' }] });
    await resumeRun(run.folder(), { ...run.means, input: { xs: ['exit 1'] } });
    expect([run.step('each').status, run.step('each').values]).toEqual(['blocked', undefined]);
  });

  it("follows the verify step's on_fail back to the iteration", async () => {
    const check = agentStep('check', failFirst(1), { on_fail: { retry_step: 'each' } });
    const run = await ran([loopStep('true', verified), check], over(1, 2));
    expect(run.calls()).toEqual(['each', 'check', 'each', 'check', 'each', 'check']);
    expect(run.statuses()).toEqual(['completed', 'completed']);
  });

  it('skips the verify step of an empty loop', async () => {
    expect((await ran([loopStep('', verified), agentStep('check', '')], over())).statuses()).toEqual([
      'completed',
      'skipped',
    ]);
  });
});
