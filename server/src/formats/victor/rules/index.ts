import type { VictorRule } from '../model';
import { brokenRef } from './broken-ref';
import { edgeIntoParallel } from './edge-into-parallel';
import { invalidConstraint } from './invalid-constraint';
import { noWorkflow } from './no-workflow';
import { nonTextId } from './non-text-id';
import { reservedId } from './reserved-id';
import { unreachableAtLoad } from './unreachable-at-load';
import { unreadableValue } from './unreadable-value';

/** Fixing goes through them in this order, causes before their effects. */
export const VICTOR_RULES: readonly VictorRule[] = [
  unreadableValue,
  noWorkflow,
  brokenRef,
  invalidConstraint,
  reservedId,
  nonTextId,
  edgeIntoParallel,
  unreachableAtLoad,
];
