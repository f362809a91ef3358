import { describe, expect, it } from 'vitest';
import { withChanges, withRunStates } from '../../server/src/diagram/marks';
import { neighbourhood } from '../../server/src/diagram/neighbourhood';
import { chain, diagram } from './diagrams';

describe('the neighbourhood', () => {
  it('is the whole of a workflow of 250 nodes', () => {
    const whole = chain(250);
    expect(neighbourhood(whole, 'n100')).toBe(whole);
  });

  it('is the 60 nodes nearest to the centre of a larger one, and counts the rest', () => {
    const { nodes, edges, omitted } = neighbourhood(chain(10_000), 'n5000');
    expect([nodes[0].id, nodes.at(-1)!.id, edges.length, omitted]).toEqual(['n4970', 'n5029', 59, 9940]);
  });

  it('lies at the start when there is no centre', () => {
    expect(neighbourhood(chain(251)).nodes[0].id).toBe('n0');
  });

  it('is bounded by its edges in a dense graph', () => {
    const ids = Array.from({ length: 40 }, (_, index) => `n${index}`);
    const { nodes, edges } = neighbourhood(diagram(...ids.flatMap((from) => ids.map((to) => `${from} ${to}`))), 'n7');
    expect(nodes.map(({ id }) => id)).toContain('n7');
    expect(edges.length).toBeLessThanOrEqual(170);
  });
});

it('marks what was added, removed and changed', () => {
  const { nodes, edges } = withChanges(diagram('a b', 'b c'), diagram('a b', 'b d'), new Set(['a', 'd']));
  expect(nodes.map(({ id, change }) => `${id} ${change}`)).toEqual([
    'a changed',
    'b undefined',
    'd added',
    'c removed',
  ]);
  expect(edges.map(({ to, change }) => `${to} ${change}`)).toEqual(['b undefined', 'd added', 'c removed']);
});

it('marks the state of a run', () => {
  const { nodes } = withRunStates(diagram('a b'), new Map([['b', 'blocked']]));
  expect(nodes.map(({ run }) => run)).toEqual([undefined, 'blocked']);
});
