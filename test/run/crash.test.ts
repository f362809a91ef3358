import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runsFolderOf, runsIn } from '../../server/src/run/store/find';
import { viewRun } from '../../server/src/run/view';
import { flowvet, outcomeOf, startFlowvet } from '../support/command';
import { folderWith } from '../support/folder';
import { agentStep, ended, hang, linesOf, until, workflowOf } from './harness';

const ITEMS = ['a', 'b', 'c', 'd'];
/** Each call logs its own name, and gives it as its reply. It takes long enough to be killed on any machine. */
const call = (name: string) => `sleep 0.02; echo ${name} | tee -a work.log`;
const STEPS = [
  agentStep('first', call('first')),
  {
    ...agentStep('each', call('each-{{item}}')),
    type: 'loop',
    loop: { over: 'xs', verify_each: true, verify_step: 'check' },
  },
  agentStep('check', call('check-{{item}}')),
  { id: 'gate', type: 'gate', condition: 'each.completedIterations == 4' },
  {
    id: 'group',
    type: 'parallel',
    parallel: { completion: 'all', steps: ITEMS.map((id) => ({ id, agent: 'dev', input: call(id) })) },
  },
  agentStep('last', call('last-{{first}}')),
];

it('is killed again and again, and never repeats what had finished', async () => {
  const workflow = JSON.stringify(workflowOf(STEPS, { variables: { xs: ITEMS } }));
  const cwd = folderWith({ 'flowvet.yaml': 'engine: flowvet', 'flow.json': workflow });
  const flags = ['--agent-command', 'sh', '--concurrency', '2'];
  const view = () => viewRun(runsIn(runsFolderOf(cwd))[0]);
  const finished = new Set<string | undefined>();
  let kills = 0;

  for (let args = ['run', 'flow.json']; ; args = ['runs', 'resume', view().id]) {
    const logged = linesOf(cwd, 'work.log').length;
    const child = startFlowvet([...args, ...flags], { cwd });
    // The delays wander, so that kills land inside writes, between them and during calls. They grow, so that it ends.
    child.stderr.once('data', () => setTimeout(() => child.kill('SIGKILL'), ((kills * 7) % 20) + kills * 4));
    await outcomeOf(child);
    expect(
      linesOf(cwd, 'work.log')
        .slice(logged)
        .filter((name) => finished.has(name)),
    ).toEqual([]);

    const run = view();
    if (run.status === 'completed') break;
    expect(run).toMatchObject({ status: 'running', interrupted: true });
    kills++;
    const works = run.steps.flatMap((step) => step.iterations ?? step.subSteps ?? [step]);
    for (const work of works) if (work.status === 'completed') finished.add(work.output);
  }

  expect(kills).toBeGreaterThan(3);
  expect(new Set(linesOf(cwd, 'work.log')).size).toBe(2 + 3 * ITEMS.length);
  const { steps } = view();
  expect(steps[1].iterations?.map(({ output }) => output)).toEqual(ITEMS.map((item) => `each-${item}`));
  expect(steps[4].subSteps?.map(({ output }) => output)).toEqual(ITEMS);
  expect(steps[5].output).toBe('last-first');
});

it('takes its agents with it when it is killed, so that none works beside its own repeat', async () => {
  const names = ['left', 'right'];
  const steps = names.map((id) => ({ id, agent: 'dev', input: `[ -e ${id}.pid ] || { ${hang(id)}; }` }));
  const workflow = workflowOf([{ id: 'group', type: 'parallel', parallel: { completion: 'all', steps } }]);
  const cwd = folderWith({ 'flowvet.yaml': 'engine: flowvet', 'flow.json': JSON.stringify(workflow) });
  const child = startFlowvet(['run', 'flow.json', '--agent-command', 'sh'], { cwd });
  await until(() => names.every((name) => existsSync(join(cwd, `${name}.pid`))));
  child.kill('SIGKILL');
  await Promise.all(names.map((name) => ended(cwd, name)));

  const [{ path }] = runsIn(runsFolderOf(cwd));
  expect((await flowvet(['runs', 'resume', path, '--agent-command', 'sh'], { cwd })).code).toBe(0);
});
