import { expect, it, onTestFinished } from 'vitest';
import { inProcess } from '../run/in-process';
import { folderWith } from '../support/folder';
import { BLOCKED_RUN, GATED_RUN, recordedServer } from './recorded-server';

async function serve(...script: string[]) {
  const server = await recordedServer(...script);
  onTestFinished(server.close);
  const options = { cwd: folderWith({ 'yes.yml': 'decision: "yes"' }), env: { VERITAS_API_KEY: 'agent-key' } };
  return { ...server, runs: (...args: string[]) => inProcess(['runs', ...args, '--server', server.url], options) };
}

it('lists and starts runs with the key from the environment', async () => {
  const { runs, requests } = await serve('list-runs', 'start-run');
  const listed = await runs('list', '--status', 'blocked', '--format', 'json');
  expect(JSON.parse(listed.stdout)).toMatchObject({ version: 1, runs: [{ status: 'blocked' }, { id: BLOCKED_RUN }] });
  expect((await runs('start', 'human-gate', '--task', 'task_7')).code).toBe(0);
  expect(requests[1]).toMatchObject({ method: 'POST', key: 'Bearer agent-key', body: { taskId: 'task_7' } });
});

it('offers only resume for a run without _gateBlock, and follows it to its end', async () => {
  const blocked = 'get-run-blocked-by-on-fail';
  const { runs, url } = await serve(
    blocked,
    blocked,
    'get-workflow',
    'resume-with-context',
    'get-run-completed-after-resume',
  );
  const { stdout } = await runs('show', BLOCKED_RUN);
  expect(stdout).toContain(`flowvet runs resume ${BLOCKED_RUN} --input FILE --server ${url}`);
  expect(stdout).not.toContain('flowvet runs approve');
  expect(await runs('approve', BLOCKED_RUN, 'sign-off')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('_gateBlock'),
  });
  expect(await runs('resume', BLOCKED_RUN, '--input', 'yes.yml')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(': completed'),
  });
});

it('approves a run with _gateBlock, and cannot cancel one', async () => {
  const { runs } = await serve('get-run-blocked-at-gate', 'approve', 'get-run-after-approve');
  expect(await runs('approve', GATED_RUN, 'sign-off', '--reason', 'Fine')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('not kept'),
  });
  expect((await runs('cancel', GATED_RUN)).code).toBe(2);
});
