import { expect, it } from 'vitest';
import { agentStep, ended, failFirst, hang, linesOf, ran, waitFor } from './harness';

const group = (subSteps: (string | object)[], parallel = {}, rest = {}) => ({
  id: 'group',
  type: 'parallel',
  parallel: {
    steps: subSteps.map((sub, n) => ({
      id: `s${n}`,
      agent: 'dev',
      ...(typeof sub === 'string' ? { input: sub } : sub),
    })),
    ...parallel,
  },
  ...rest,
});
const outcomes = (run: Awaited<ReturnType<typeof ran>>) => run.step('group').subSteps?.map(({ status }) => status);

it('runs sub-steps at the same time, and gives one result for each', async () => {
  const meeting = [`touch a; ${waitFor('b')}; echo A`, `touch b; ${waitFor('a')}; echo B`];
  const after = agentStep('after', 'echo {{group.completed}} {{group.subSteps.1.status}} {{group.subSteps.1.output}}');
  expect((await ran([group(meeting), after])).step('after').output).toBe('2 fulfilled B');
});

it('keeps to the concurrency limit', async () => {
  const script = 'echo 1 >> load; until [ $(wc -l < load) -ge 2 ]; do sleep 0.02; done; sleep 0.1; echo -1 >> load';
  const run = await ran([group(Array(5).fill(script))], {}, { limits: { concurrency: 2 } });
  let load = 0;
  expect(Math.max(...linesOf(run.cwd, 'load').map((change) => (load += Number(change))))).toBe(2);
});

it.each([
  [undefined, [0, 0, 1], 'failed'],
  ['all', [0, 0, 0], 'completed'],
  ['any', [1, 1, 0], 'completed'],
  ['any', [1, 1, 1], 'failed'],
  [2, [0, 1, 0], 'completed'],
  ['2', [0, 1, 1], 'failed'],
])('completion %j over exit codes %j is %s', async (completion, codes, status) => {
  const run = await ran([
    group(
      codes.map((code) => `exit ${code}`),
      { completion, fail_fast: false },
    ),
  ]);
  expect(run.view().status).toBe(status);
  expect(outcomes(run)).toEqual(codes.map((code) => (code ? 'failed' : 'completed')));
});

it('ends running and waiting siblings once the policy cannot be met', async () => {
  const run = await ran(
    [group([hang('slow'), `${waitFor('slow.pid')}; exit 1`, 'true'])],
    {},
    { limits: { concurrency: 2 } },
  );
  expect(outcomes(run)).toEqual(['cancelled', 'failed', 'cancelled']);
  expect(run.calls()).not.toContain('s2');
  await ended(run.cwd, 'slow');
});

it('lets siblings go on while the policy can still be met', async () => {
  const run = await ran([group(['touch failed; exit 1', `${waitFor('failed')}; sleep 0.2`], { completion: 'any' })]);
  expect(outcomes(run)).toEqual(['failed', 'completed']);
});

it('times out one sub-step', async () => {
  const run = await ran([group([{ input: 'sleep 600', timeout: 0.2 }, 'true'], { completion: 'any' })]);
  expect(run.step('group').subSteps).toMatchObject([
    { error: 'The agent timed out after 0.2 s.' },
    { status: 'completed' },
  ]);
});

it('times out the group, and counts what had finished', async () => {
  const run = await ran([group([{ input: hang('slow'), timeout: 600 }, 'true'], { timeout: 2 })]);
  expect(run.step('group').error).toBe(
    '1 of 2 sub-steps succeeded, and 2 must. s0: The parallel step timed out after 2 s.',
  );
  await ended(run.cwd, 'slow');
});

it('retries only the sub-steps that did not succeed', async () => {
  const run = await ran([group(['true', failFirst(1)], { fail_fast: false }, { on_fail: { retry: 1 } })]);
  expect(run.calls().sort()).toEqual(['s0', 's1', 's1']);
  expect(run.view().status).toBe('completed');
});
