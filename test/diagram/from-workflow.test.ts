import { describe, expect, it } from 'vitest';
import { Analysis } from '../../server/src/check/analysis';
import { diagramView } from '../../server/src/diagram/view';
import { sourceOf } from '../../server/src/syntax/tree';
import { chainOf, MISSPELT, SOUND } from '../editor/workflows';

/** `§` marks the cursor. */
function viewOf(marked: string, workflow?: number) {
  const cursor = marked.includes('§') ? marked.indexOf('§') : undefined;
  return diagramView(new Analysis(marked.replace('§', '')), { cursor, workflow })!;
}

function edgesOf(text: string) {
  const { nodes, edges } = viewOf(text).diagram;
  const labelOf = (id: string) => nodes.find((node) => node.id === id)!.label;
  return edges.map(({ from, to, kind, label, implicit, dead }) =>
    [labelOf(from), '>', labelOf(to), kind !== 'next' && kind, label, implicit && 'implicit', dead && 'dead']
      .filter(Boolean)
      .join(' '),
  );
}

const nodeOf = (text: string, id: string) => viewOf(text).diagram.nodes.find(({ label }) => label === id)!;

const FANNING = `entry_point: split
nodes:
  - { id: split, type: parallel, parallel_nodes: [scan, build] }
  - { id: scan, type: agent, role: reviewer, goal: Scan., tools: [bash_execute] }
  - { id: build, type: compute, handler: make }
  - { id: route, type: condition, condition: ok, branches: { good: __end__, bad: split, worse: split } }
  - { id: spare, type: hitl, prompt: Well? }
edges:
  - { source: split, target: route }
`;

describe('a graph workflow', () => {
  it('runs from a start to an end', () => {
    expect(edgesOf(SOUND)).toEqual(['start > draft', 'draft > review', 'review > end']);
  });

  it('forks and joins, and has one edge for branches with one target', () => {
    expect(edgesOf(FANNING).sort()).toEqual([
      'build > route join implicit',
      'route > end choice good',
      'route > split choice bad, worse',
      'scan > route join implicit',
      'split > build fork',
      'split > scan fork',
      'start > split',
    ]);
  });

  it('gives nodes their shapes and traits', () => {
    expect(nodeOf(FANNING, 'scan')).toMatchObject({
      shape: 'agent',
      caption: 'agent · reviewer',
      group: 'split',
      traits: ['privileged'],
    });
    expect(nodeOf(FANNING, 'spare')).toMatchObject({ shape: 'gate', traits: ['human', 'unreachable'] });
    expect(['split', 'build', 'route'].map((id) => nodeOf(FANNING, id).shape)).toEqual([
      'parallel',
      'task',
      'decision',
    ]);
  });

  it('shows an unknown target as missing, with the finding on the source of its edge', () => {
    expect(edgesOf(MISSPELT)).toEqual(['start > draft', 'review > end', 'draft > reveiw']);
    expect(nodeOf(MISSPELT, 'reveiw').shape).toBe('missing');
    expect(nodeOf(MISSPELT, 'draft').findings).toEqual({ severity: 'error', count: 1 });
  });

  it('draws nodes that share an id or have none', () => {
    const { nodes } = viewOf(SOUND.replace('edges:', '  - id: draft\n  - type: agent\nedges:')).diagram;
    expect(nodes.map(({ label }) => label)).toEqual(['start', 'draft', 'review', 'draft', '(no id)', 'end']);
    expect(new Set(nodes.map(({ id }) => id)).size).toBe(6);
  });

  it('has only edges between its nodes at every point of being typed', () => {
    for (let length = 0; length <= FANNING.length; length++) {
      const { nodes = [], edges = [] } = viewOf(FANNING.slice(0, length))?.diagram ?? {};
      expect(nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(edges.flatMap(({ from, to }) => [from, to])));
    }
  });
});

const STEPS = `id: ship
name: Ship
version: 1
agents:
  - { id: dev, name: Dev, role: developer, description: Builds. }
steps:
  - id: build
    name: Build
    type: agent
    agent: dev
    input: Build it.
  - id: tests
    type: parallel
    parallel:
      steps:
        - { id: unit, agent: dev, input: Unit. }
        - { id: smoke, agent: dev, input: Smoke. }
    name: Tests
    on_fail: { retry_step: build }
`;

describe('a veritas workflow', () => {
  it('runs in list order, with its sub-steps as branches that end together', () => {
    expect(edgesOf(STEPS)).toEqual([
      'start > build',
      'build > tests implicit',
      'tests > unit fork',
      'unit > end join implicit',
      'tests > smoke fork',
      'smoke > end join implicit',
      'tests > build failure',
    ]);
    expect(viewOf(STEPS).diagram.nodes.filter(({ shape }) => shape === 'end')).toHaveLength(1);
  });

  it.each([
    ['Build it.', 'build'],
    ['Smoke.', 'smoke'],
    ['name: Tests', 'tests'],
    ['Builds.', undefined],
  ])('with the cursor at %j selects %s', (text, id) => {
    expect(viewOf(STEPS.replace(text, `§${text}`)).selected).toBe(id);
  });
});

const TWO = `workflows:
  first:
    nodes:
      - { id: test, type: compute, handler: run, output: failures }
      - id: route
        type: condition
        condition: failures == 0
        branches: { "true": done, "false": test, flaky: test }
      - { id: done, type: transform }
  second:
    nodes:
      - { id: done, type: hitl, prompt: Done? }
`;

describe('a victor file', () => {
  it('shows the edges that the engine adds, and those that it never takes', () => {
    expect(edgesOf(TWO).sort()).toEqual([
      'done > end implicit',
      'route > done choice true',
      'route > test choice false',
      'route > test choice flaky dead',
      'start > test',
      'test > route implicit',
    ]);
  });

  it("draws the cursor's workflow, and otherwise the chosen one", () => {
    expect(viewOf(TWO.replace('Done?', '§Done?'), 0)).toMatchObject({
      workflows: ['first', 'second'],
      workflow: 1,
      selected: 'done',
    });
    expect(viewOf(TWO.replace('second', '§second')).workflow).toBe(1);
    expect([viewOf(`§${TWO}`, 1).workflow, viewOf(TWO, 7).workflow]).toEqual([1, 1]);
  });
});

describe('the cursor', () => {
  it.each([
    ['role: reviewer', 'role: rev§iewer', 'review'],
    ['  - id: review', '§  - id: review', 'review'],
    ['the commits.', 'the commits.  §', 'review'],
    ['target: review', 'target: §review', 'draft'],
    ['name: notes', 'name: §notes', undefined],
    ['edges:', 'edges:§', undefined],
  ])('in %j as %j selects %s', (plain, marked, id) => {
    expect(viewOf(SOUND.replace(plain, marked)).selected).toBe(id);
  });

  it('is the centre of what is drawn of a large workflow', () => {
    const { diagram, sources } = viewOf(chainOf(1000).replace('id: step_500', '§id: step_500'));
    expect([diagram.omitted, sources.length, sources[30].id]).toEqual([940, 60, 'step_500']);
  });
});

it("leads from a node to its id's characters", () => {
  expect(viewOf(SOUND).sources.map(({ id, at }) => [id, sourceOf(at)])).toEqual([
    ['draft', 'draft'],
    ['review', 'review'],
  ]);
});

it('gives a finding about a cycle its path', () => {
  const { findings } = viewOf(SOUND.replace('__end__', 'draft'));
  expect(findings.find(({ finding }) => finding.rule === 'unconditional-cycle')?.path).toEqual(['review', 'draft']);
});

it('draws nothing for a file that is no workflow', () => {
  expect(viewOf('services: {}\n')).toBeUndefined();
});
