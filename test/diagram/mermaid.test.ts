import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toMermaid } from '../../server/src/diagram/mermaid';
import { anyDiagram, diagram, edge, HOSTILE, node, SHAPES } from './diagrams';
import { parseMermaid } from './real-mermaid';

it.each(HOSTILE)('keeps %j as text', async (text) => {
  const edges = [edge(text, 'b', { label: text })];
  const output = toMermaid({ name: text, nodes: [node(text, { caption: text }), node('b')], edges });
  const chart = await parseMermaid(output);
  expect(chart.nodes.map((parsed) => parsed.text)).toEqual([`${text}\n${text}`, 'b']);
  expect(chart.edges.map((parsed) => parsed.text)).toEqual([text]);
  expect(output.replaceAll('<br>', '')).not.toMatch(/[<`$%*:]|ﬂ°/);
});

it('leaves ordinary ids readable', () => {
  expect(toMermaid(diagram('run_tests deploy-v2'))).toBe(
    'flowchart TD\n  n0("run_tests")\n  n1("deploy-v2")\n  n0 --> n1\n',
  );
});

it('gives each shape a Mermaid shape of its own', async () => {
  const chart = await parseMermaid(
    toMermaid({ name: '', nodes: SHAPES.map((shape) => node(shape, { shape })), edges: [] }),
  );
  expect(new Set(chart.nodes.map(({ type }) => type)).size).toBe(SHAPES.length);
});

it('tells implicit, dead, parallel and looping edges apart', async () => {
  const nodes = [node('a'), node('b', { group: 'a' }), node('c')];
  const edges = [
    edge('a', 'b', { kind: 'fork' }),
    edge('b', 'c', { implicit: true }),
    edge('a', 'c', { kind: 'choice', label: 'maybe', dead: true }),
    edge('c', 'a', { kind: 'choice', label: 'again' }),
  ];
  const chart = await parseMermaid(toMermaid({ name: '', nodes, edges }));
  expect(chart.edges.map(({ stroke, text }) => [stroke, text])).toEqual([
    ['thick', ''],
    ['dotted', ''],
    ['normal', 'maybe (never)'],
    ['normal', '↺ again'],
  ]);
  expect(chart.groups.map((group) => group.nodes)).toEqual([['n1']]);
});

it('gives Mermaid the same nodes and edges, whatever their text', async () => {
  const property = fc.asyncProperty(anyDiagram, async (drawn) => {
    const chart = await parseMermaid(toMermaid(drawn));
    const idAt = (name: string) => drawn.nodes[Number(name.slice(1))].id;
    expect(chart.nodes).toHaveLength(drawn.nodes.length);
    expect(chart.edges.map(({ start, end }) => [idAt(start), idAt(end)])).toEqual(
      drawn.edges.map(({ from, to }) => [from, to]),
    );
  });
  await fc.assert(property, { seed: 9, numRuns: 60 });
});
