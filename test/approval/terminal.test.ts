import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { askForDecision } from '../../server/src/cli/review/dialogue';
import { cleanEnvironment, FLOWVET } from '../support/command';
import { BARE_GIT, projectWith, RISKIER, RISKY } from './support';

const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux') ?? false;
const QUESTION = 'Approve this workflow?';

/** Runs `flowvet review` on a pseudo-terminal. */
function reviewIn(cwd: string, flags = '--by auditor') {
  const env = { ...cleanEnvironment(), ...BARE_GIT, SHELL: '/bin/sh', NODE: process.execPath, FLOWVET };
  const child = spawn('script', ['-qec', `exec "$NODE" "$FLOWVET" review flow.yaml ${flags}`, '/dev/null'], {
    cwd,
    env,
  });
  onTestFinished(() => void child.kill());
  let [screen, seen] = ['', 0];
  child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
  const shows = (text: string) => vi.waitFor(() => expect(screen.slice(seen)).toContain(text), { timeout: 20_000 });
  return {
    shows,
    exit: new Promise((resolve) => child.on('close', resolve)),
    async answer(question: string, keys: string) {
      await shows(question);
      seen = screen.length;
      child.stdin.write(keys);
    },
  };
}

describe.skipIf(!hasScript)('review in a real terminal (skipped without `script` from util-linux)', () => {
  it('shows the file on view, asks again after nonsense, and approves on yes', async () => {
    const project = projectWith(RISKY);
    const terminal = reviewIn(project.folder);
    await terminal.shows('tools: read, shell (privileged)');
    await terminal.answer(QUESTION, 'v\r');
    await terminal.shows(' 9 |     tools: [read, shell]');
    await terminal.answer(QUESTION, 'maybe\r');
    await terminal.answer(QUESTION, 'y\r');
    expect(await terminal.exit).toBe(0);
    expect(project.stored()).toMatchObject([{ decision: 'approved', by: 'auditor' }]);
  });

  it('names what changed, insists on a reason for no, and asks for a name that git lacks', async () => {
    const project = projectWith(RISKY);
    await project.approve();
    project.write(RISKIER);
    const terminal = reviewIn(project.folder, '');
    await terminal.shows('`deploy` gained `shell`');
    await terminal.answer(QUESTION, 'no\r');
    await terminal.answer('Reason', '\r');
    await terminal.answer('Reason', 'One shell is enough.\r');
    await terminal.answer('Your name', 'security-lead\r');
    expect(await terminal.exit).toBe(0);
    expect(project.stored()[1]).toMatchObject({
      decision: 'rejected',
      by: 'security-lead',
      reason: 'One shell is enough.',
    });
  });

  it('refuses the answer when the file has changed under the question', async () => {
    const project = projectWith(RISKY);
    const terminal = reviewIn(project.folder);
    await terminal.shows(QUESTION);
    project.write(RISKIER);
    await terminal.answer(QUESTION, 'y\r');
    expect(await terminal.exit).toBe(2);
    await terminal.shows('has changed since it was reviewed');
    expect(existsSync(project.records)).toBe(false);
  });

  it.each([
    ['Ctrl+C', '\x03'],
    ['Ctrl+D', '\x04'],
  ])('records nothing on %s', async (_, keys) => {
    const project = projectWith(RISKY);
    const terminal = reviewIn(project.folder);
    await terminal.answer(QUESTION, keys);
    expect(await terminal.exit).toBe(3);
    await terminal.shows('Nothing was recorded.');
    expect(existsSync(project.records)).toBe(false);
  });
});

describe('the questions', () => {
  it.each([
    ['\nv\nYES\nauditor\n', { decision: 'approved', by: 'auditor' }],
    ['n\n \nToo wide.\nauditor\n', { decision: 'rejected', reason: 'Too wide.', by: 'auditor' }],
    ['n\n', undefined],
    ['y\n', undefined],
    ['q\ny\nauditor\n', undefined],
  ])('take answers that were typed ahead: %j', async (typed, expected) => {
    const terminal = { input: new PassThrough().end(typed), output: new PassThrough() };
    expect(await askForDecision(RISKY, undefined, terminal)).toEqual(expected);
  });
});
