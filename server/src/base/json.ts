import { withoutBom } from './text';

/** Nothing, for text that is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(withoutBom(text));
  } catch {
    return undefined;
  }
}
