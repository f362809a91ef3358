import { describe, expect, it } from 'vitest';
import { triggersOf } from '../../server/src/approval/triggers';
import { linesOf } from '../../server/src/syntax/positions';
import { chainOf } from '../editor/workflows';
import { analyse, type Setting } from '../support/checking';
import { PLAIN, RISKY } from './support';

/** Each trigger as its kind, its reason and the text at its place. */
async function triggers(text: string, setting?: Setting) {
  const found = triggersOf(await analyse(text, setting));
  return found.map(({ kind, reason, range }) => [kind, reason, linesOf(text).getText(range)]);
}

const kinds = async (text: string, setting?: Setting) => (await triggers(text, setting)).map(([kind]) => kind);

describe('triggers', () => {
  it('are none for a small, valid, sequential workflow', async () => {
    expect(await triggers(PLAIN)).toEqual([]);
  });

  it('start at 10 nodes, or at the configured number', async () => {
    expect(await triggers(chainOf(9))).toEqual([]);
    expect(await triggers(chainOf(10))).toEqual([
      ['size', 'Workflow `chain` has 10 nodes, and 10 or more need approval.', expect.any(String)],
    ]);
    const files = { 'flowvet.yaml': 'approval: { nodes: 11 }\n' };
    expect(await kinds(chainOf(10), { files })).toEqual([]);
    expect(await kinds(chainOf(11), { files })).toEqual(['size']);
  });

  it('name a privileged tool, though a comment silences its finding', async () => {
    const expected = [['privileged-tool', 'Node `build` holds the privileged tool `shell`.', 'shell']];
    expect(await triggers(RISKY)).toEqual(expected);
    expect(await triggers(`# flowvet: ignore-file[privileged-tool]\n${RISKY}`)).toEqual(expected);
  });

  it('take a tool that the project declares privileged', async () => {
    const files = { 'flowvet.yaml': 'tools:\n  publish: { privileged: true }\n' };
    expect(await kinds(PLAIN.replace('[grep]', '[publish]'), { files })).toEqual(['privileged-tool']);
  });

  it('mark the first error of an invalid workflow', async () => {
    expect(await triggers(PLAIN.replace('target: deploy', 'target: deplyo'))).toEqual([
      ['invalid', 'The workflow fails validation with 1 error.', 'deplyo'],
    ]);
  });

  it('name a parallel node', async () => {
    const text = PLAIN.replace('entry_point: build', 'entry_point: both')
      .replace('nodes:\n', 'nodes:\n  - { id: both, type: parallel, parallel_nodes: [build, deploy] }\n')
      .replace(/edges:[^]*/, 'edges:\n  - { source: both, target: __end__ }\n');
    expect(await triggers(text)).toEqual([
      ['parallel', 'Node `both` runs 2 branches in parallel.', expect.any(String)],
    ]);
  });

  it('name a conditional cycle, and not a condition that only branches', async () => {
    const branching = (target: string) =>
      PLAIN.replace('target: __end__', 'target: done').replace(
        'edges:',
        `  - { id: done, type: condition, condition: shipped, branches: { good: __end__, bad: ${target} } }\nedges:`,
      );
    expect(await triggers(branching('__end__'))).toEqual([]);
    expect(await triggers(branching('deploy'))).toEqual([
      ['conditional-cycle', 'A conditional cycle runs through `deploy` and `done`.', 'deploy'],
    ]);
  });

  it('sum up the rest of a long list', async () => {
    const all = await triggers(chainOf(300).replaceAll('goal: Write.', 'goal: Write., tools: [shell]'));
    const found = all.filter(([kind]) => kind === 'privileged-tool');
    expect(found).toHaveLength(51);
    expect(found[50]).toEqual(['privileged-tool', '250 more places give the same reason.', 'shell']);
  });
});
