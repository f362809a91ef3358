import { expect, it } from 'vitest';
import { folderWith } from '../support/folder';
import { agentStep, workflowOf } from './harness';
import { inProcess } from './in-process';

const step = agentStep('a', 'Work');
const many = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);
const gates = many(50).map((id) => ({ id, type: 'gate', condition: 'a' }));

it.each([
  ['51 steps', workflowOf([step, ...gates])],
  ['21 agents', workflowOf([step], { agents: ['dev', ...many(20)].map((id) => ({ id })) })],
  ['51 tools', workflowOf([step], { agents: [{ id: 'dev', tools: many(51) }] })],
  ['a long description', workflowOf([step], { description: 'x'.repeat(2001) })],
  ['a long retry delay', workflowOf([{ ...step, on_fail: { retry: 1, retry_delay_ms: 600_000 } }])],
  ['its own Codex command', workflowOf([step], { agents: [{ id: 'dev', provider: 'codex-cli', command: 'mine' }] })],
])('runs a workflow with %s, and says that the server would refuse it', async (_, workflow) => {
  const cwd = folderWith({ 'flowvet.yaml': '', 'flow.json': JSON.stringify(workflow), 'replies.yml': 'a: Done' });
  expect(await inProcess(['run', 'flow.json', '--replies', 'replies.yml'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('refuses the file'),
  });
});
