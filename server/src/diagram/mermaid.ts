import { groupsOf, indexer, loopingEdges } from './graph';
import type { Diagram, DiagramEdge, DiagramNode, Shape } from './types';
import { edgeText, oneLine } from './words';

const BRACKETS: Record<Shape, readonly [string, string]> = {
  start: ['([', '])'],
  end: ['(((', ')))'],
  agent: ['(', ')'],
  team: ['[(', ')]'],
  task: ['[', ']'],
  transform: ['[/', '/]'],
  decision: ['{{', '}}'],
  parallel: ['[[', ']]'],
  loop: ['((', '))'],
  gate: ['[\\', '/]'],
  missing: ['>', ']'],
};

/** A Mermaid flowchart. Its ids are made up, so that no id of the workflow can be read as syntax. */
export function toMermaid(diagram: Diagram): string {
  const indexOf = indexer(diagram.nodes);
  const looping = loopingEdges(diagram);
  const idOf = (id: string): string => `n${indexOf(id)}`;

  const lines = diagram.nodes.map((node) => idOf(node.id) + nodeShape(node));
  for (const [group, members] of groupsOf(diagram)) {
    lines.push(`subgraph ${idOf(group)}_group ["in parallel"]`, ...members.map(({ id }) => `  ${idOf(id)}`), 'end');
  }
  for (const edge of diagram.edges) {
    const text = edgeText(edge, looping.has(edge));
    lines.push(`${idOf(edge.from)} ${arrow(edge)}${text && `|"${escape(text)}"|`} ${idOf(edge.to)}`);
  }
  const dead = diagram.edges.flatMap((edge, index) => (edge.dead ? index : []));
  if (dead.length > 0) lines.push(`linkStyle ${dead.join(',')} opacity:0.4`);
  return ['flowchart TD', ...lines.map((line) => `  ${line}`), ''].join('\n');
}

function nodeShape({ shape, label, caption = '', traits = [] }: DiagramNode): string {
  const [open, close] = BRACKETS[shape];
  const lines = [label, caption, traits.join(', ')].map((line) => escape(oneLine(line))).filter(Boolean);
  return `${open}"${lines.join('<br>') || ' '}"${close}`;
}

function arrow(edge: DiagramEdge): string {
  if (edge.dead) return '--x';
  if (edge.implicit) return '-.->';
  return edge.kind === 'fork' ? '==>' : '-->';
}

/** Quotes are not enough: inside them Mermaid still finds HTML, Markdown, icons, formulas and directives. */
const SPECIAL = new RegExp(
  [
    /[^\w ,.=?()/+\-\u0080-\uffff]/,
    // Markdown's emphasis and lists. An underscore inside a word means nothing.
    /(?<![a-z\d])_|_(?![a-z\d])|(?<=^\d+)[.)]|^[-+]/,
    // A `direction TB` statement, and the marks with which Mermaid holds an escape while it parses.
    /(?<=direction)\s|[°¶]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

function escape(text: string): string {
  return text.replace(SPECIAL, (character) => `#${character.charCodeAt(0)};`);
}
