import type { Fields } from '../../../syntax/fields';
import { quantityOf } from '../../../workflow/lowering';
import type { HumanGate, Quantity, WorkflowNode } from '../../../workflow/model';
import { markOf } from '../../../syntax/tree';
import { lastResortOf, reroutes } from '../kanban/routing';
import type { VeritasPart } from '../model';
import type { EngineModel } from '../reading/engine';
import { DEFAULT_REROUTES, MAX_ITERATIONS } from '../runner/definition';

type Traits = Pick<WorkflowNode, 'decides' | 'humanGate' | 'repeats' | 'retries' | 'loopBound' | 'fanOut'>;

/** What the shared rules ask of a step, beyond what a sub-step has too. */
export function traitsOf(step: VeritasPart, engine: EngineModel): Traits {
  const { fields } = step;
  const [type, onFail, parallel] = [fields.string('type'), fields.map('on_fail'), fields.map('parallel')];
  const members = type === 'parallel' ? parallel.entry('steps') : undefined;
  const rerouteBound = quantityOf({ part: step, fields: onFail }, 'max_reroutes') ?? { value: DEFAULT_REROUTES };
  return {
    decides: type === 'gate',
    humanGate: type === 'gate' ? humanGateOf(fields, engine) : undefined,
    repeats: type === 'loop' ? iterationsOf(step, engine) : undefined,
    retries: retriesOf(onFail, engine),
    loopBound: reroutes(onFail) ? rerouteBound : undefined,
    fanOut: members && { count: parallel.elements('steps').length, at: markOf(members) },
  };
}

function humanGateOf(gate: Fields, engine: EngineModel): HumanGate | undefined {
  const lastResort = lastResortOf(gate.map('on_fail')).scalar('escalate_to');
  if (gate.map('on_false').string('escalate_to') !== 'human') return lastResort?.text === 'human' ? {} : undefined;
  // Veritas Kanban routes a false gate by `on_fail` alone.
  const failsOpen = engine.name === 'veritas' && lastResort?.text === 'skip';
  return failsOpen ? { failsOpen: { scalar: lastResort, closedValue: 'human' } } : {};
}

function iterationsOf(step: VeritasPart, engine: EngineModel): Quantity {
  const written = quantityOf({ part: step, fields: step.fields.map('loop') }, 'max_iterations');
  if (!written) return { value: MAX_ITERATIONS };
  const isCapped = written.value === 0 || (engine.name === 'veritas' && written.value > MAX_ITERATIONS);
  return isCapped ? { ...written, value: MAX_ITERATIONS } : written;
}

/** A fallback agent's attempt counts as one more. */
function retriesOf(onFail: Fields, engine: EngineModel): Quantity | undefined {
  const hasFallback = [onFail, onFail.map('on_exhausted')].some((map) =>
    map.string('escalate_to')?.startsWith('agent:'),
  );
  const value = Math.max(0, engine.retriesOf(onFail)) + Number(hasFallback);
  return value > 0 ? { value, scalar: onFail.scalar('retry') } : undefined;
}
