import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compareWithCommit } from '../../server/src/approval/since-commit';
import { openWorkflow } from '../../server/src/project/open-workflow';
import { humanReview } from '../../server/src/report/review/human';
import { markdownReview } from '../../server/src/report/review/markdown';
import { chainOf } from '../editor/workflows';
import { PLAIN, projectWith, RISKIER, RISKY } from './support';

const changesSince = async (ref: string, path: string) => compareWithCommit(await openWorkflow(path), ref).changes;

describe('the changes since a commit', () => {
  it('are of meaning only', async () => {
    const project = projectWith(PLAIN, { 'my flows/[é].yaml': RISKY });
    project.makeRepository();
    project.write(`# A note.\n${PLAIN}`);
    project.write(RISKIER, 'my flows/[é].yaml');
    expect(await changesSince('HEAD', project.path)).toEqual([]);
    expect(await changesSince('main', join(project.folder, 'my flows/[é].yaml'))).toEqual([
      '`deploy` gained `shell` in `tools`',
    ]);
  });

  it('say that a file is new, or was no workflow', async () => {
    const project = projectWith('a: 1\n');
    project.makeRepository();
    project.write(RISKY);
    project.write(RISKY, 'new/flow.yaml');
    expect(await changesSince('HEAD', project.path)).toEqual(['The file has become a workflow']);
    expect(await changesSince('HEAD', join(project.folder, 'new/flow.yaml'))).toEqual(['The file is new']);
  });

  it('need a commit that git knows', async () => {
    const project = projectWith(RISKY);
    await expect(changesSince('main', project.path)).rejects.toThrow('not a git repository');
    project.makeRepository();
    for (const ref of ['origin/main', '--all', ''])
      await expect(changesSince(ref, project.path)).rejects.toThrow('git knows no such commit');
  });
});

describe('the report for a terminal', () => {
  it('gives the structure, the history, the triggers, the changes and the status', async () => {
    const project = projectWith(RISKY);
    await project.approve({ reason: 'It only builds.' });
    project.write(RISKIER);
    const report = humanReview('flow.yaml', await project.review(), false).replace(/\d{4}-.{11} UTC/g, 'DATE');
    for (const part of [
      'Workflow ship\n  Build a release and ship it.\n  - build (agent) → deploy\n      tools: read, shell (privileged)\n',
      '  - deploy (agent) → (end)\n',
      '  Worst case of a run: 2 agent calls',
      'History\n  Approved by release-manager on DATE: It only builds.\n',
      '  Node `deploy` holds the privileged tool `shell` (line 14).\n',
      'Changes in meaning since the approval by release-manager on DATE\n  `deploy` gained `shell` in `tools`\n',
      'Findings\n  info `privileged-tool`, line 9: ',
      '\n\nApproval stale: the workflow has changed since release-manager approved it on DATE.\n',
    ])
      expect(report).toContain(part);
  });

  it('keeps the privileged nodes of a large workflow', async () => {
    const project = projectWith(chainOf(300).replace('id: step_299,', '$& tools: [shell],'));
    const report = humanReview('flow.yaml', await project.review(), false);
    expect(report).toContain('- step_299 (agent) → (end)\n      tools: shell (privileged)\n  And 100 more nodes.');
  });

  it('makes text from the file and from a record inert', async () => {
    const project = projectWith(RISKY.replace('Build a release and ship it.', String.raw`"\e[2J\n::error::x"`));
    await project.reject('\x1b[8m\nApproved.');
    const report = humanReview('flow.yaml', await project.review(), false);
    expect(report).not.toContain('\x1b');
    expect(report).not.toMatch(/^\s*(::|Approved)/m);
  });
});

describe('the report in Markdown', () => {
  it('lets nothing from a file or a record become markup, a link or a mention', async () => {
    const project = projectWith(RISKY);
    await project.approve();
    project.write(RISKY.replace('Ship the release.', '"` <img src=x> ![a](b) @team #1 http://a.example `\\n# x"'));
    await project.reject('<img src=x> ![a](b) **a** @team #1 http://a.example `');
    const report = markdownReview('flow.yaml', await project.review());
    const prose = report
      .replace(/`[^`\n]+`/g, '')
      .replace(/\\./g, '')
      .replace(/^#+ /gm, '');
    expect(report).toContain('&lt;img src=x&gt;');
    expect(prose).not.toMatch(/[<[*`#]|@\w|:\/\//);
  });

  it('keeps a prompt with backticks inside one quotation', async () => {
    const project = projectWith(RISKY);
    await project.approve();
    project.write(RISKY.replace('Ship the release.', 'Run `make ship` now.'));
    expect(markdownReview('flow.yaml', await project.review())).toContain('to `Run ˋmake shipˋ now.`\n');
  });

  it('says when nothing is needed and nothing has changed', async () => {
    const review = { ...(await projectWith(PLAIN).review()), comparison: { since: '`main`', changes: [] } };
    expect(markdownReview('flow.yaml', review)).toBe(
      '## Review of `flow.yaml`\n\nNo approval needed.\n\n### Changes in meaning since `main`\n\n- No change in meaning.\n',
    );
  });
});
