import type { DiagramEdge, DiagramNode } from './types';

/** Control characters, line separators, direction overrides, and what XML forbids. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufffe\uffff]+/gu;

/** Any text as one line of at most `length` characters. */
export function oneLine(text: string, length = 200): string {
  const characters = Array.from(
    text
      .slice(0, 4 * length)
      .replace(UNPRINTABLE, ' ')
      .trim(),
  );
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function edgeText(edge: DiagramEdge, loops: boolean, length?: number): string {
  const label = oneLine(edge.label ?? (edge.kind === 'failure' ? 'on failure' : ''), length);
  const sign = edge.change && { added: '+', removed: '−' }[edge.change];
  return [sign, loops && '↺', label, edge.dead && '(never)'].filter(Boolean).join(' ');
}

/** Everything that the drawing shows of a node, for a tooltip and a screen reader. */
export function describeNode({ label, caption, traits = [], findings, change, run }: DiagramNode): string {
  const found =
    findings &&
    (findings.count === 1
      ? `1 finding (${findings.severity})`
      : `${findings.count} findings (worst: ${findings.severity})`);
  const parts = [label, caption, ...traits, found, change, run];
  return parts.flatMap((part) => (part ? oneLine(part) : [])).join(', ');
}
