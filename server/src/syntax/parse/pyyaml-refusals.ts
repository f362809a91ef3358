import type { Range } from './read-yaml';
import { tokensOf } from './tokens';

export interface PyYamlRefusals {
  /** Each run of white space with a tab, outside quotes, comments and block scalars. */
  readonly tabs: readonly Range[];
  readonly repeatedAnchors: readonly { readonly at: Range; readonly first: Range }[];
}

/** What YAML 1.2 allows and PyYAML does not load. */
export function pyYamlRefusals(text: string): PyYamlRefusals {
  const tabs: Range[] = [];
  const repeatedAnchors: { at: Range; first: Range }[] = [];
  const anchors = new Map<string, Range>();
  for (const { type, source, start } of mayBeRefused(text) ? tokensOf(text) : []) {
    if (type === 'anchor') {
      const at = { start, end: start + source.length };
      const first = anchors.get(source);
      if (first) repeatedAnchors.push({ at, first });
      else anchors.set(source, at);
    } else if (type === 'space' || type === 'scalar') {
      for (const { 0: run, index } of source.matchAll(/\t[ \t]*/g)) {
        tabs.push({ start: start + index, end: start + index + run.length });
      }
    }
  }
  return { tabs, repeatedAnchors };
}

/** It spares nearly every text the lexer. */
function mayBeRefused(text: string): boolean {
  // Looking for one character is many times quicker than a pattern.
  const anchors = (text.includes('&') ? text.match(/&[\w-]+/g) : null) ?? [];
  return text.includes('\t') || new Set(anchors).size < anchors.length;
}
