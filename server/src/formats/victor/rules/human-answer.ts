import { fieldsOf } from '../lower/fields';
import type { VictorNode, VictorWorkflow } from '../model';
import { keysOf } from './keys';

/** The hitl node whose answer a condition is plainly trying to read: by its id, its `output` or its choices. */
export function answerReadBy(index: number, workflow: VictorWorkflow): VictorNode | undefined {
  const { nodes, flow } = workflow;
  const { decision, branches = [] } = nodes[index] ?? {};
  const key = decision?.expression?.key.text ?? (decision?.kind === 'unknown' ? decision.scalar?.text : undefined);
  if (key === undefined || keysOf(workflow).produced.has(key)) return undefined;
  const named = nodes[flow.indexOf.get(key) ?? -1];
  if (named?.humanGate) return named;
  const asks = (gate: VictorNode | undefined): boolean => {
    const fields = gate?.humanGate && fieldsOf(gate);
    const isChoice = (label?: string): boolean => !!fields?.scalars('choices').some(({ text }) => text === label);
    return fields !== undefined && (fields.string('output') === key || branches.some(({ label }) => isChoice(label)));
  };
  return [...flow.reversed.successors(index)].map((before) => nodes[before]).find(asks);
}
