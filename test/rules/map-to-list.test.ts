import { expect, it } from 'vitest';
import { analyse, fixedBy } from '../support/checking';

const graph = (nodes: string, edges = ' [{ source: a, target: __end__ }]') =>
  `name: test\nentry_point: a\nnodes:${nodes}\nedges:${edges}\n`;
const ONE_NODE = ' [{ id: a, type: hitl }]';
const withEdges = (edges: string) => graph(ONE_NODE, edges);
const json = (nodes: unknown, edges: unknown) =>
  JSON.stringify({ name: 'test', entry_point: 'a', nodes, edges }, null, 2);
const ENDING = [{ source: 'a', target: '__end__' }];

it.each([
  [
    'nodes by id',
    graph('\n  a: # first\n    # asks\n    type: hitl\n  "2":\n      type: hitl'),
    graph('\n  - id: a # first\n    # asks\n    type: hitl\n  -   id: "2"\n      type: hitl'),
  ],
  ['nodes that have an id too', graph('\n  first:\n    id: a'), graph('\n  -\n    id: a')],
  ['flow nodes by id', graph('\n  a: { type: hitl }\n  b: {}'), graph('\n  - { id: a, type: hitl }\n  - {id: b}')],
  ['a flow map of nodes', graph(' {a: {type: hitl}}'), graph(' [{id: a, type: hitl}]')],
  [
    'one node without its dash',
    graph('\n  id: a\n  prompt: |\n    Go\n\n    on?\n  type: hitl'),
    graph('\n  - id: a\n    prompt: |\n      Go\n\n      on?\n    type: hitl'),
  ],
  ['one flow edge', withEdges(' { source: a, target: __end__ }'), graph(ONE_NODE)],
  ['edges as pairs', withEdges('\n  a: __end__ # last'), withEdges('\n  - { source: a, target: __end__ } # last')],
  ['JSON', json({ a: { type: 'hitl' } }, ENDING), json([{ id: 'a', type: 'hitl' }], ENDING)],
  [
    'Victor’s nodes by id',
    'workflows:\n  w:\n    nodes:\n      plan:\n        goal: Plan\n',
    'workflows:\n  w:\n    nodes:\n      - id: plan\n        goal: Plan\n',
  ],
])('makes a list of %s', async (_, faulty, mended) => {
  expect(await fixedBy('wrong-type', faulty)).toBe(mended);
  expect(await fixedBy('wrong-type', faulty.replaceAll('\n', '\r\n'))).toBe(mended.replaceAll('\n', '\r\n'));
});

it.each([
  ['several nodes without dashes', graph('\n  id: a\n  type: hitl\n  id: b\n  type: hitl')],
  ['a node under an anchor', graph('\n  a: &gate\n    type: hitl\n  b: *gate')],
  ['a node that is only text', graph('\n  a: hitl')],
])('does not guess at %s', async (_, text) => {
  const finding = (await analyse(text)).findings.find(({ rule }) => rule === 'wrong-type');
  expect(finding?.fixes()).toEqual([]);
});
