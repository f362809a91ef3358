import { once } from '../../base/once';
import { remembering } from '../../base/remembering';
import { idOf, type Workflow, type WorkflowNode } from '../../workflow/model';
import { Paths } from '../../workflow/paths';
import type { Rule } from '../../workflow/rule';
import { listOf, quote } from '../../workflow/wording';
import { graphExample } from '../example';
import { LONGEST_PATH, placesOn } from './example-path';

const WRITERS_SHOWN = 3;

const whichWriteTheirId = remembering(({ id, produces }: WorkflowNode) => produces[0]?.text === id?.identity);

export const useBeforeProduce: Rule = {
  id: 'use-before-produce',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A node reads a key that the workflow produces, but never before that node.',
  explanation:
    'The producer runs later, on another branch, or at the same time. A node that rewrites the key that it reads probably expects it from the caller, so that is only information.',
  consequence: 'Unless the caller supplies it, it is empty here.',
  example: graphExample({
    nodes: `
  - id: sort
    type: agent
    role: analyst
<    goal: Sort the tickets in {{«reply»}}.
>    goal: Sort the new tickets.
  - { id: reply, type: agent, role: writer, goal: "Answer {{sort}}." }`,
    edges: '\n  - { source: sort, target: reply }\n  - { source: reply, target: __end__ }',
  }),
  workflow(workflow, { report }) {
    const { nodes, flow, inputs } = workflow;
    const paths = nodes.some(({ consumes }) => consumes.length > 0) ? Paths.of(flow) : undefined;
    if (!paths) return;
    const writers = once(() => writersOf(workflow));
    const writesItsId = whichWriteTheirId(nodes);
    // Most keys are named after an earlier node, which settles them without an index of all writers.
    const isFromNamesake = (key: string, reader: number): boolean => {
      const namesake = flow.indexOf.get(key) ?? reader;
      return namesake !== reader && writesItsId[namesake] === true && paths.tree().isAncestor(namesake, reader);
    };
    nodes.forEach((node, index) => {
      if (!flow.reachable[index]) return;
      for (const { text, at } of node.consumes) {
        const producers = isFromNamesake(text, index) || inputs?.includes(text) ? undefined : writers().get(text);
        if (!producers || producers.some((producer) => paths.precedes(producer, index) !== false)) continue;
        const shown = producers.slice(0, WRITERS_SHOWN).flatMap((producer) => nodes[producer] ?? []);
        report({
          at,
          severity: producers.includes(index) ? 'info' : undefined,
          message: `${quote(text)} is produced by ${listOf(shown.map(idOf))}, which never runs before ${quote(idOf(node))}.`,
          suggestion: 'Change the order, or read another key.',
          related: [
            ...placesOn(workflow, paths.fromEntry().to(index, LONGEST_PATH)),
            ...shown.map(({ mark }) => ({ at: mark, message: `${quote(text)} is produced here.` })),
          ],
        });
      }
    });
  },
};

/** A producer that never runs has its own finding, so it is left out. */
function writersOf({ nodes, flow }: Workflow): Map<string, number[]> {
  const writers = new Map<string, number[]>();
  nodes.forEach(({ produces }, index) => {
    if (!flow.reachable[index]) return;
    for (const { text } of produces) {
      const known = writers.get(text);
      if (known) known.push(index);
      else writers.set(text, [index]);
    }
  });
  return writers;
}
