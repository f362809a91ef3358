import fc from 'fast-check';
import type { Diagram, DiagramEdge, DiagramNode } from '../../server/src/diagram/types';

export const SHAPES = [
  'start',
  'end',
  'agent',
  'team',
  'task',
  'transform',
  'decision',
  'parallel',
  'loop',
  'gate',
  'missing',
] as const;

/** Text that means something to Mermaid, XML, a terminal or a plain object. */
export const HOSTILE = [
  'end',
  '__proto__',
  'a"] --> x["b',
  '<script>alert(1)</script>',
  '</text><image href="x" onerror="y"/>',
  '%%{init: {"securityLevel": "loose"}}%%',
  'go direction TB now',
  'click n0 call run()',
  '`**bold**`',
  '$$x^2$$',
  'fa:fa-user',
  'style a:#fff;',
  'a|b & c #quot; \\n',
  'ﬂ°lt¶ß',
  ']]> 審査 🚀',
];

export const node = (id: string, more: Partial<DiagramNode> = {}): DiagramNode => ({
  id,
  label: id,
  shape: 'agent',
  ...more,
});
export const edge = (from: string, to: string, more: Partial<DiagramEdge> = {}): DiagramEdge => ({
  from,
  to,
  kind: 'next',
  ...more,
});

/** `diagram('a b', 'b c')` has the edges a → b and b → c. */
export function diagram(...pairs: string[]): Diagram {
  const ends = pairs.map((pair) => pair.split(' '));
  return {
    name: 'test',
    nodes: [...new Set(ends.flat())].map((id) => node(id)),
    edges: ends.map(([from, to]) => edge(from, to)),
  };
}

export function chain(length: number): Diagram {
  return diagram(...Array.from({ length: length - 1 }, (_, index) => `n${index} n${index + 1}`));
}

const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.constantFrom(...HOSTILE));

export const anyDiagram: fc.Arbitrary<Diagram> = fc
  .uniqueArray(anyText, { minLength: 1, maxLength: 10 })
  .chain((ids) => {
    const id = fc.constantFrom(...ids);
    const looks = fc.record({
      shape: fc.constantFrom(...SHAPES),
      caption: anyText,
      group: fc.option(id, { nil: undefined, freq: 2 }),
    });
    const kind = fc.constantFrom('next', 'choice', 'fork', 'join', 'failure');
    const edges = fc.record(
      { from: id, to: id, kind, label: anyText, dead: fc.boolean(), implicit: fc.boolean() },
      { requiredKeys: ['from', 'to', 'kind'] },
    );
    return fc.record({
      name: anyText,
      nodes: fc.tuple(...ids.map((name) => looks.map((look) => node(name, look)))),
      edges: fc.array(edges, { maxLength: 20, size: 'max' }),
    });
  });
