import { endingOf, gateErrorText } from '../kanban/routing';
import type { Step, VeritasWorkflow } from '../model';
import type { ValuesOf } from './engine';
import { readingsOf } from './readings';

export type Gate = Step & { readonly expression: NonNullable<Step['expression']> };

export const isGate = (step: Step): step is Gate => step.type === 'gate' && step.expression !== undefined;

/** A caller may send or replace any variable, so only what the engine itself makes is ever certain. */
export function possibleValues(workflow: VeritasWorkflow): ValuesOf {
  const readings = readingsOf(workflow);
  return (path, wanted) => {
    const resolution = readings.get(path)?.resolution;
    if (resolution?.kind === 'unknown-step') return [undefined];
    if (resolution?.kind === 'no-field' && resolution.owner.written === undefined) return [undefined];
    if (resolution?.kind !== 'found' || !resolution.holding.values) return [true, false, wanted];
    return resolution.mayBeAbsent ? [...resolution.holding.values, undefined] : resolution.holding.values;
  };
}

export function canBe(outcome: boolean, gate: Gate, workflow: VeritasWorkflow): boolean {
  return gate.expression.outcomes(possibleValues(workflow)).includes(outcome);
}

/** Such a gate has one finding, which stands for every fault in its condition. */
export const isNeverTrue = (step: Step, workflow: VeritasWorkflow): boolean =>
  isGate(step) && !canBe(true, step, workflow);

export const blocksOnServer = ({ fields }: Step): boolean =>
  endingOf(fields.map('on_fail'), gateErrorText(fields)) === 'blocks';
