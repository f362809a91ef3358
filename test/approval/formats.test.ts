import { describe, expect, it } from 'vitest';
import { compareWithCommit } from '../../server/src/approval/since-commit';
import { openWorkflow } from '../../server/src/project/open-workflow';
import { projectWith, VERITAS, VICTOR } from './support';

const REFERRING = `workflows:
  ship:
    nodes:
      - id: plan
        type: agent
        role: planner
        goal: Plan the release.
        tools: [read]
      - $ref: ./shared/nodes.yaml#deploy
`;
const SHARED = 'nodes:\n  - { id: deploy, type: agent, role: executor, goal: Ship it., tools: [shell] }\n';
const WIDER = SHARED.replace('[shell]', '[shell, write]');

describe('a victor workflow', () => {
  it('needs approval for a tool that a role grants', async () => {
    const project = projectWith(VICTOR);
    expect((await project.status()).reasons).toContainEqual(
      expect.stringMatching(
        /^Node `build` holds the privileged tool `shell`, through the role `executor` \(line [57]\)/,
      ),
    );
    await project.approve();
    project.write(VICTOR.replace('tool_budget: 10', 'tool_budget: 11'));
    expect((await project.review()).comparison?.changes).toEqual([
      expect.stringContaining('`notes` changed `tool_budget` from `10` to `11`'),
    ]);
  });

  it('goes stale when a `$ref` target changes in meaning', async () => {
    const project = projectWith(REFERRING, { 'shared/nodes.yaml': SHARED });
    expect((await project.status()).reasons).toEqual(['Node `deploy` holds the privileged tool `shell` (line 9).']);
    const { fingerprint } = await project.review();
    await project.approve();
    project.write(`# A note.\n${SHARED}  - { id: unused, type: hitl, prompt: Go? }\n`, 'shared/nodes.yaml');
    expect((await project.status()).status).toBe('approved');

    project.write(WIDER, 'shared/nodes.yaml');
    const { status, comparison } = await project.review();
    expect([status, comparison?.changes]).toEqual(['stale', [expect.stringContaining('`deploy` gained `write`')]]);
    await expect(project.approve({ reviewed: fingerprint })).rejects.toThrow('has changed since it was reviewed');
  });

  it('is compared with the `$ref` targets of the base commit', async () => {
    const project = projectWith(REFERRING, { 'shared/nodes.yaml': SHARED });
    project.makeRepository();
    project.write(WIDER, 'shared/nodes.yaml');
    expect(compareWithCommit(await openWorkflow(project.path), 'HEAD').changes).toEqual([
      expect.stringContaining('`deploy` gained `write`'),
    ]);
  });

  it('is compared with a `$ref` target that has been renamed since', async () => {
    const project = projectWith(REFERRING, { 'shared/nodes.yaml': SHARED });
    project.makeRepository();
    project.git('mv', 'shared', 'common');
    project.write(REFERRING.replace('shared', 'common'));
    expect(compareWithCommit(await openWorkflow(project.path), 'HEAD').changes).toEqual([
      expect.stringContaining('`deploy` changed `$ref`'),
    ]);
  });
});

describe('a veritas workflow', () => {
  it('needs approval for its agent’s `exec`, and goes stale with its prompt', async () => {
    const project = projectWith(VERITAS);
    expect((await project.status()).reasons).toEqual([expect.stringContaining('holds the privileged tool `exec`')]);
    await project.approve();
    project.write(VERITAS.replace('input: Build', 'input: Delete'));
    const { status, comparison } = await project.review();
    expect([status, comparison?.changes]).toEqual([
      'stale',
      ['`build` changed `input` from `Build the release.` to `Delete the release.`'],
    ]);
  });

  it('needs approval for an agent that no step names', async () => {
    const spare = '  - { id: fixer, name: Fixer, role: developer, description: Mends it., tools: [exec] }\nsteps:';
    const project = projectWith(VERITAS.replace('[Read, exec]', '[Read]').replace('steps:', spare));
    expect((await project.status()).reasons).toEqual(['Agent `fixer` holds the privileged tool `exec` (line 11).']);
  });

  it('needs none without it', async () => {
    const project = projectWith(VERITAS.replace('[Read, exec]', '[Read]').replace('developer', 'planner'));
    expect((await project.status()).reasons).toEqual([]);
  });
});
