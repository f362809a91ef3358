import type { RuleExample } from '../../../workflow/rule';

/** A workflow of these nodes, which are written without their margin. Both texts start with a line break. */
export function victorExample(nodes: string, rest: Partial<RuleExample> & { top?: string } = {}): RuleExample {
  const { top = '', ...others } = rest;
  const indented = (lines: string, margin: string): string => lines.replace(/\n([<>]?)/g, `\n$1${margin}`);
  const text = `workflows:\n  triage:${indented(top, '    ')}\n    nodes:${indented(nodes, '      ')}\n`;
  return { format: 'victor', text, ...others };
}

export const configured = (config: string): Pick<RuleExample, 'files'> => ({ files: { 'flowvet.yaml': config } });

export const SORT = `
- id: sort
  role: planner
  goal: Sort the new tickets.`;

export const REPLY = `
- id: reply
  role: planner
  goal: Answer the urgent ones.`;

export const DONE = `
- id: done
  type: transform`;

/** `sort`, then a condition with these lines that leads back to it or on to `done`. */
export function checkExample(lines: string, rest?: Partial<RuleExample>): RuleExample {
  return victorExample(`${SORT}\n- id: check\n  type: condition${lines}${DONE}`, rest);
}

/** One transform, as it is written in the faulty and in the mended file. */
export function transformExample(faulty: string, mended: string): RuleExample {
  return victorExample(`${SORT}\n- id: note\n  type: transform\n<  transform: ${faulty}\n>  transform: ${mended}`);
}

/** `sort`, then an agent whose goal is written in these ways. */
export function goalExample(faulty: string, mended: string): RuleExample {
  return victorExample(`${SORT}\n- id: reply\n  role: planner\n<  goal: ${faulty}\n>  goal: ${mended}`);
}
