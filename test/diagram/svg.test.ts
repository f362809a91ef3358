import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { expect, it } from 'vitest';
import { layOut } from '../../server/src/diagram/layout/layout';
import { longEdges } from '../../server/src/diagram/layout/long-edges';
import { planOf } from '../../server/src/diagram/layout/plan';
import { toSvg } from '../../server/src/diagram/svg';
import type { Diagram } from '../../server/src/diagram/types';
import { anyDiagram, chain, diagram, edge, node } from './diagrams';

const { DOMParser } = new JSDOM().window;

function parsed(drawn: Diagram) {
  const document = new DOMParser().parseFromString(toSvg(drawn), 'image/svg+xml');
  return (selector: string): Element[] => [...document.querySelectorAll(selector)];
}

const textsOf = (elements: Element[]) => elements.map(({ textContent }) => textContent);

it('is well-formed and holds only shapes and text, whatever the ids', () => {
  const property = fc.property(anyDiagram, (drawn) => {
    const all = parsed(drawn);
    expect(all(':not(svg, title, style, g, rect, path, text)')).toEqual([]);
    expect(all('.node')).toHaveLength(drawn.nodes.length);
    expect(all('.edge')).toHaveLength(drawn.edges.length);
    expect(
      all('path')
        .map((path) => path.getAttribute('d'))
        .join(),
    ).not.toMatch(/NaN|Infinity|undefined/);
  });
  fc.assert(property, { seed: 9, numRuns: 60 });
});

it('keeps nodes apart and inside the picture', () => {
  const property = fc.property(anyDiagram, (drawn) => {
    const { nodes, width, height } = layOut(planOf(drawn));
    for (const [index, a] of nodes.entries()) {
      expect(Math.min(a.x, width - a.x)).toBeGreaterThan(a.width / 2);
      expect(Math.min(a.y, height - a.y)).toBeGreaterThan(a.height / 2);
      const overlapping = nodes
        .slice(0, index)
        .filter((b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && a.y === b.y);
      expect(overlapping).toEqual([]);
    }
  });
  fc.assert(property, { seed: 9, numRuns: 60 });
});

it('runs from top to bottom through a loop, with branches in the order of the file', () => {
  const [a, b, c, d] = layOut(planOf(diagram('a b', 'b c', 'b d', 'c a'))).nodes;
  expect([a.y < b.y, b.y < c.y, c.y === d.y]).toEqual([true, true, true]);
  const [, left, middle, right] = layOut(planOf(diagram('a b', 'a c', 'a d'))).nodes;
  expect([left.x < middle.x, middle.x < right.x]).toEqual([true, true]);
});

it('says in signs and words what colour also says', () => {
  const nodes = [
    node('deploy', { traits: ['privileged'], findings: { severity: 'error', count: 2 }, change: 'added' }),
    node('test', { run: 'running', findings: { severity: 'warning', count: 1 } }),
  ];
  const all = parsed({ name: '', nodes, edges: [edge('deploy', 'test', { kind: 'failure', change: 'removed' })] });
  expect(textsOf(all('.tag'))).toEqual(['#', '✕ 2', '+ added', '▲ 1', '▸ running']);
  expect(textsOf(all('.edge-label'))).toEqual(['− on failure']);
  expect(all('.node title')[0].textContent).toBe('deploy, privileged, 2 findings (worst: error), added');
});

it('shortens a long label, and keeps more of it for the tooltip', () => {
  const all = parsed({ name: '', nodes: [node('x'.repeat(100))], edges: [] });
  expect(textsOf(all('.node title, .label'))).toEqual(['x'.repeat(100), `${'x'.repeat(27)}…`]);
});

it('draws an empty workflow', () => {
  expect(parsed({ name: 'empty', nodes: [], edges: [] })('svg > title')[0].textContent).toBe('empty');
});

it('takes long edges round the side only when there are many', () => {
  const withFailures = (length: number): Diagram => {
    const { nodes, edges } = chain(length);
    return { name: '', nodes, edges: [...edges, ...nodes.slice(0, -2).map(({ id }) => edge(id, `n${length - 1}`))] };
  };
  expect(longEdges(planOf(withFailures(20))).size).toBe(0);
  expect(longEdges(planOf(withFailures(200))).size).toBe(190);
  expect(parsed(withFailures(200))('.edge')).toHaveLength(199 + 198);
});

it('needs no new layout for a mark, or for an id of about the same length', () => {
  const marked = { ...diagram('a bc'), nodes: [node('a', { run: 'failed' }), node('bc', { traits: ['privileged'] })] };
  expect(planOf(marked)).toEqual(planOf(diagram('a b')));
});
