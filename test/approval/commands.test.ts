import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { outcomeOf, startFlowvet } from '../support/command';
import { PLAIN, projectWith, RISKIER, RISKY } from './support';

describe('approve and reject', () => {
  it('decide what check --require-approval exits with', async () => {
    const project = projectWith(RISKY);
    project.makeRepository();
    const check = async () => {
      const { code, stdout } = await project.run('check', '.', '--require-approval', '--format', 'json');
      return [code, ...JSON.parse(stdout).files.map((file: any) => file.approval.status)];
    };
    expect(await check()).toEqual([3, 'none']);
    expect((await project.run('check', '--strict')).code).toBe(0);

    const { stdout } = await project.run('approve', 'flow.yaml');
    expect(stdout).toMatch(/^Approved flow.yaml as maintainer <maintainer@example.com>\.\nCommit .flowvet.approvals/);
    expect(await check()).toEqual([0, 'approved']);
    project.write(RISKIER);
    expect(await check()).toEqual([3, 'stale']);
    expect((await project.run('reject', 'flow.yaml', '--reason', 'No.', '--by', 'auditor')).code).toBe(0);
    expect(project.stored()[1]).toMatchObject({ by: 'auditor', reason: 'No.' });
    expect(await check()).toEqual([3, 'rejected']);

    project.write(RISKY.replace('target: deploy', 'target: nowhere'));
    await project.approve();
    expect(await check()).toEqual([1, 'approved']);
  });

  it.each([
    [['approve', 'flow.yaml'], 'Say who decides with --by NAME'],
    [['approve', 'flow.yaml', '--by', ' '], 'The name of who decides is empty.'],
    [['approve', 'lost.yaml'], 'Cannot read lost.yaml: no such file or folder.'],
    [['approve', 'other.yaml', '--by', 'auditor'], 'other.yaml is not a workflow'],
    [['approve', 'flow.yaml', '--as', 'argo'], 'There is no format `argo`.'],
    [['review', 'flow.yaml', '--as', 'argo'], 'There is no format `argo`.'],
    [['reject', 'flow.yaml', '--by', 'auditor'], '--reason'],
    [['reject', 'flow.yaml', '--by', 'auditor', '--reason', ' '], 'A rejection needs a reason.'],
  ])('refuse %j', async (args, message) => {
    const project = projectWith(RISKY, { 'other.yaml': 'a: 1\n' });
    expect(await project.run(...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(existsSync(project.records)).toBe(false);
  });
});

describe('review without a terminal', () => {
  it('does not wait for input, and gives commands that hold only for the version shown', async () => {
    const project = projectWith(RISKY);
    const { code, stdout, stderr } = await outcomeOf(startFlowvet(['review', 'flow.yaml'], { cwd: project.folder }));
    expect(code).toBe(3);
    expect(stdout).toContain('Node `build` holds the privileged tool `shell` (line 9).');
    expect(stderr).toMatch(/flowvet reject flow.yaml .*--reason TEXT/);

    const approve = [.../flowvet (approve .*)/.exec(stderr)![1].split(' '), '--by', 'auditor'];
    project.write(RISKIER);
    expect(await project.run(...approve)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('has changed since'),
    });
    project.write(RISKY);
    expect((await project.run(...approve)).code).toBe(0);
    expect((await project.run('review', 'flow.yaml')).code).toBe(0);
  });

  it('records a request for a review', async () => {
    const project = projectWith(PLAIN);
    expect((await project.run('review', 'flow.yaml', '--request', 'It ships.', '--by', 'auditor')).code).toBe(0);
    expect(await project.status()).toMatchObject({ required: true, status: 'none' });
  });

  it('prints a pull request’s report, and records nothing', async () => {
    const project = projectWith(PLAIN);
    project.makeRepository();
    project.write(PLAIN.replace('[grep]', '[grep, shell]'));
    const { code, stdout, stderr } = await project.run('review', 'flow.yaml', '--base', 'main', '--format', 'markdown');
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toContain(
      [
        '## Review of `flow.yaml`',
        'Approval needed.',
        '### Why it needs approval',
        '- Node `deploy` holds the privileged tool `shell` (line 14).',
        '### Changes in meaning since `main`',
        '- `deploy` gained `shell` in `tools`',
      ].join('\n\n'),
    );
    expect(existsSync(project.records)).toBe(false);
  });
});
