import type { RuleExample } from '../workflow/rule';

interface Sections {
  /** Top-level lines after `name`. */
  readonly top?: string;
  readonly nodes?: string;
  readonly edges?: string;
  /** The project's `flowvet.yaml`. */
  readonly config?: string;
}

/** The first lines of the entry node, for an example that goes on with its own. */
export const SORT = `
  - id: sort
    type: agent
    role: analyst
    goal: Sort the new tickets.`;

export const SORT_AND_REPLY = `${SORT}
  - id: reply
    type: agent
    role: writer
    goal: Answer the urgent ones.`;

const ENTRY = `
entry_point: sort`;

const ENDING = `
  - { source: sort, target: __end__ }`;

/** A small `graph` workflow, of which an example gives only the sections that matter. Each starts with a line break. */
export function graphExample({ top = ENTRY, nodes = SORT, edges = ENDING, config }: Sections): RuleExample {
  const text = `name: triage${top}\nnodes:${nodes}\nedges:${edges}\n`;
  return { format: 'graph', text, ...(config && { files: { 'flowvet.yaml': config } }) };
}

/** An example in which the entry node has these further lines. */
export const sortExample = (lines: string, config?: string): RuleExample =>
  graphExample({ nodes: SORT + lines, config });

/** An example in which the entry node's goal is written in these ways. */
export function goalExample(faulty: string, mended: string): RuleExample {
  return graphExample({ nodes: SORT.replace(/ {4}goal: .*/, () => `<${faulty}\n>${mended}`) });
}
