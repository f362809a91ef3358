import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decide, type Ruling } from '../../server/src/approval/decide';
import { recordFolderOf } from '../../server/src/approval/folder';
import { readHistory } from '../../server/src/approval/history';
import { reviewOf } from '../../server/src/approval/review';
import { approvalOf } from '../../server/src/approval/status';
import { openWorkflow } from '../../server/src/project/open-workflow';
import { Project } from '../../server/src/project/project';
import { flowvet } from '../support/command';
import { type Files, folderWith, writeFiles } from '../support/folder';

/** It needs no approval. */
export const PLAIN = `name: ship
description: Build a release and ship it.
entry_point: build
nodes:
  - id: build
    type: agent
    role: executor
    goal: Build the release.
    tools: [read]
  - id: deploy
    type: agent
    role: executor
    goal: Ship the release.
    tools: [grep]
edges:
  - { source: build, target: deploy }
  - { source: deploy, target: __end__ }
`;

/** `build` holds a shell, on line 9. */
export const RISKY = PLAIN.replace('[read]', '[read, shell]');
/** `deploy` holds one too. */
export const RISKIER = RISKY.replace('[grep]', '[grep, shell]');

export const VICTOR = `workflows:
  ship:
    description: Build a release and ship it.
    nodes:
      - id: build
        type: agent
        role: executor
        goal: Build the release.
        next: [notes]
      - id: notes
        type: agent
        role: writer
        goal: Write the notes.
        tools: [read]
        tool_budget: 10
`;

export const VERITAS = `id: ship
name: Ship
version: 1
description: Build a release and ship it.
agents:
  - id: builder
    name: Builder
    role: developer
    description: Builds it.
    tools: [Read, exec]
steps:
  - id: build
    name: Build
    type: agent
    agent: builder
    input: Build the release.
`;

/** Git with no settings but the repository's own. */
export const BARE_GIT = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** A project whose workflow is `flow.yaml`. */
export function projectWith(text: string, files: Files = {}) {
  const folder = folderWith({ 'flow.yaml': text, ...files });
  const path = join(folder, 'flow.yaml');
  const records = join(folder, '.flowvet/approvals/flow.yaml');
  const env = { ...process.env, ...BARE_GIT };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
  const commit = () => {
    git('add', '-A');
    git('commit', '-m', 'Change');
  };
  const recordPaths = () =>
    readdirSync(records)
      .sort()
      .map((name) => join(records, name));
  const rule = (ruling: Partial<Ruling>) => decide(path, { decision: 'approved', by: 'release-manager', ...ruling });
  return {
    folder,
    path,
    records,
    recordPaths,
    git,
    commit,
    stored: () => recordPaths().map((record) => JSON.parse(readFileSync(record, 'utf8'))),
    write: (content: string, name = 'flow.yaml') => writeFiles(folder, { [name]: content }),
    approve: (ruling: Partial<Ruling> = {}) => rule(ruling),
    reject: (reason = 'Too wide.') => rule({ decision: 'rejected', by: 'security-lead', reason }),
    status: async () => approvalOf(await openWorkflow(path), new Project()),
    review: async () => reviewOf((await openWorkflow(path)).analysis, readHistory(recordFolderOf(path, new Project()))),
    run: (...args: string[]) => flowvet(args, { cwd: folder, env: BARE_GIT }),
    makeRepository() {
      git('init', '-b', 'main');
      git('config', 'user.name', 'maintainer');
      git('config', 'user.email', 'maintainer@example.com');
      commit();
    },
  };
}
