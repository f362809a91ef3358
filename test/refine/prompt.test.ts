import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { blocksIn } from '../../server/src/refine/reply/blocks';
import { chain, edit, FAULTY, fence, refined, ROOMY, SOUND } from './support';

const workflowIn = (prompt) => blocksIn(prompt.slice(prompt.indexOf('# Workflow'))).blocks[0];

/** A model that gives a goal to each node that it is shown. */
function addGoals(prompt) {
  const shown = parse(workflowIn(prompt));
  return fence(stringify({ ...shown, nodes: shown.nodes.map((node) => ({ goal: 'Work', ...node })) }));
}

test('a prompt holds the request, the findings, the workflow, an example, the format and the reply format', async () => {
  const [prompt] = (await refined(FAULTY, [fence(SOUND)], { request: 'Ship safely' })).prompts;
  expect(prompt.match(/^# [A-Z][a-z ]+$/gm).join('')).toBe(
    '# Task# Request# Findings# Workflow# Examples of such repairs# Format# Rules# Reply',
  );
  expect(prompt).toMatch(/- error [\w-]+ at nodes\[2\].*`goal`/);
  expect(workflowIn(prompt)).toBe(FAULTY);
});

describe('a large file', () => {
  test('of 300 nodes with one fault gives a prompt of under 8,000 characters, with the neighbours', async () => {
    const withFault = (goal) => chain(300, (index) => (index === 150 ? goal : '    goal: Do the next thing\n'));
    const { text, prompts } = await refined(withFault(''), [addGoals], { facts: ROOMY });
    expect(prompts.map((prompt) => prompt.length < 8000)).toEqual([true]);
    for (const part of ['id: step_149', 'id: step_151', 'target: step_150', 'nodes (300): ...'])
      expect(prompts[0]).toContain(part);
    expect(text).toBe(withFault('    goal: Work\n'));
  });

  test('takes its findings in batches, each of which counts as progress', async () => {
    const goals = (goal) => chain(300, (index) => (index % 5 === 0 ? goal : '    goal: Work\n'));
    const { text, prompts, run } = await refined(goals(''), [addGoals], { facts: ROOMY, maxIterations: 10 });
    expect(prompts.length).toBeGreaterThan(1);
    expect(Math.max(...prompts.map((prompt) => prompt.length))).toBeLessThan(8000);
    expect(new Set(run.rounds.map(({ strategy }) => strategy))).toEqual(new Set(['standard']));
    expect(text).toBe(goals('    goal: Work\n'));
  });

  test('hides a huge text, and gets it back', async () => {
    const name = `    name: ${'A very long name. '.repeat(2000).trim()}\n`;
    const { text, prompts } = await refined(
      chain(1, () => name),
      [addGoals],
    );
    expect(prompts[0].length).toBeLessThan(8000);
    expect(text).toBe(chain(1, () => `${name}    goal: Work\n`));
  });
});

describe('secrets', () => {
  // Put together here, so that no scanner takes this file for a leak.
  const key = ['sk', 'proj', 'a1B2'.repeat(6)].join('-');
  test.each([
    [key, `goal: Call it with ${key}`],
    ['hunter2!', 'goal: Log in at postgres://admin:hunter2!@db.example/main'],
    ['correct horse', 'goal: Log in\n    metadata: { password: "correct horse" }'],
    ['horse battery', 'goal: Log in\n    metadata:\n      password: correct horse battery'],
    ['w0rd&more', 'goal: Log in\n    metadata:\n      pwd: p@ss,w0rd&more # rotated'],
    ['folded', 'goal: Log in\n    metadata:\n      api_key: >-\n        folded'],
    ['s3cr3t', 'goal: Run mysql --password s3cr3t now'],
    ['abc123', 'goal: Read https://files.example/a?sig=abc123'],
    ['9f86d081', `goal: Sign with ${'9f86d081'.repeat(5)}`],
    ['12345678', 'goal: Log in\n    metadata: { db_password: 12345678 }'],
    ['abc.DEF.123', 'goal: "Send Authorization: Bearer abc.DEF.123"'],
    ['MIIEvQ', `goal: |\n      -----BEGIN ${'PRIVATE'} KEY-----\n      MIIEvQ\n      -----END PRIVATE KEY-----`],
  ])('%s is masked and restored', async (secret, lines) => {
    const withSecret = (goal) => chain(2, (index) => (index === 0 ? `    ${lines}\n` : goal));
    const { text, prompts } = await refined(withSecret(''), [addGoals]);
    expect(prompts.join()).not.toContain(secret);
    expect(text).toBe(withSecret('    goal: Work\n'));
  });

  test('are masked in the request, and where a finding cuts one short', async () => {
    const role = `${'word '.repeat(8)}${key}`;
    const { prompts } = await refined(edit(SOUND, ['role: writer', `role: ${role}`]), ['No.'], {
      request: `Use ${key}`,
      maxIterations: 1,
    });
    expect(prompts[0]).toContain('…');
    expect(prompts[0]).not.toContain('sk-proj');
  });

  test('a placeholder that the model made up is never written', async () => {
    const { text } = await refined(FAULTY, [fence(edit(SOUND, ['Write the notes', '__HIDDEN_7__']))], {
      maxIterations: 1,
    });
    expect(text).toBe(FAULTY);
  });
});
