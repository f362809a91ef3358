import { readDataFile } from '../project/data-file';
import { Dialect, type Value } from '../syntax/dialect';
import { resolveCore, type ScalarValue } from '../syntax/scalars';

const INTEGER = /^(?:[-+]?\d+|0x[\da-fA-F]+|0o[0-7]+)$/;

const KEEPING_DIGITS = new Dialect({ resolve, merges: true, typedKeys: false });

/** A file of input or replies. Runs store and send JSON, so a number that JSON would change becomes text. */
export function readGivenData(path: string): Value {
  return readDataFile(path, KEEPING_DIGITS);
}

function resolve(written: string): ScalarValue {
  const value = resolveCore(written);
  if (typeof value !== 'number') return value;
  const survives = Number.isFinite(value) && (!INTEGER.test(written) || String(value) === String(BigInt(written)));
  return survives ? value : written;
}
