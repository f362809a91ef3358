import { expect, test } from 'vitest';
import { hovered, labelsAt } from './cursor';
import { GRAPH, VERITAS } from './workflows';

test('a step that has no type yet still gets values and hovers', async () => {
  expect(await labelsAt(`${VERITAS}  - id: next\n    agent: ¦`)).toEqual(['dev', 'lead']);
  expect(await hovered(`${VERITAS}  - id: next\n    ag¦ent: dev`)).toContain('`agent`');
});

test('a key that the written type does not take gets no values', async () => {
  expect(await labelsAt(`${VERITAS}  - id: next\n    type: gate\n    agent: ¦`)).toEqual([]);
});

test.each(['"', "'"])('a name is completed after an open %s in an open map', async (mark) => {
  expect(await labelsAt(`${GRAPH}  - { source: check, target: ${mark}¦`)).toContain('build');
});
