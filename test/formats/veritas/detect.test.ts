import { expect, it } from 'vitest';
import { Analysis } from '../../../server/src/check/analysis';

const HEAD = 'id: release\nname: Release\nversion: 1\n';
const AGENTS = 'agents:\n  - id: planner\n    role: planner\n';
const STEPS = 'steps:\n  - id: plan\n    type: agent\n    agent: planner\n';

it.each(
  Object.entries({
    'both lists alone': AGENTS + STEPS,
    'no agents': HEAD + STEPS,
    'no steps': HEAD + AGENTS,
    'a misspelt list': HEAD + AGENTS + STEPS.replace('steps', 'step'),
    'empty lists': `${HEAD}agents: []\nsteps:\n`,
    'a step that is only begun': `${HEAD}${AGENTS}steps:\n  - id\n`,
    'an open quote': `${HEAD.replace('Release', '"Release')}${AGENTS}${STEPS}`,
    JSON: '{"id":"a","agents":[{"id":"b"}],"steps":[{"id":"c","type":"agent","agent":"b"}]}',
  }),
)('recognises %s', (_, text) => expect(new Analysis(text).format?.name).toBe('veritas'));

it.each(
  Object.entries({
    Buildkite: 'agents:\n  queue: build\nsteps:\n  - id: test\n    command: make test\n  - wait\n',
    'Buildkite with a list': 'agents:\n  - queue=build\nsteps:\n  - block: Release\n    id: release\n',
    'broken Buildkite': 'agents:\n  queue: "build\nsteps:\n  - id: test\n    command: make\n',
    'Azure Pipelines': 'name: ci\npool: { name: agent }\nsteps:\n  - task: Npm@1\n    condition: succeeded()\n',
    'Cloud Build': 'steps:\n  - id: build\n    name: gcr.io/cloud-builders/docker\n    args: [build, .]\n',
    'GitHub Actions': 'name: ci\non: push\njobs:\n  test:\n    steps:\n      - id: test\n        run: make\n',
    'a scripted job': `${HEAD}steps:\n  - id: test\n    run: make\n`,
    'a guided tour': `${HEAD}steps:\n  - id: welcome\n    title: Welcome\n    target: "#menu"\n`,
    'a roster of agents': AGENTS,
    'a crew with tasks': `${HEAD}${AGENTS}tasks:\n  - id: plan\n`,
  }),
)('leaves %s alone', (_, text) => expect(new Analysis(text).format).toBeUndefined());
