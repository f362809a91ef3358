import { parseData } from '../../../syntax/data';
import type { Output } from './scope';

const FENCE = /^(`{3,}|~{3,})[ \t]*([\w-]*)/;
const DATA_LANGUAGE = /^(json|ya?ml|)$/i;
/** Only the last blocks are tried, so that a reply of nothing but fences costs little. */
const MAX_BLOCKS = 20;

/** A reply, parsed when its data is first read. */
export function outputOf(text: string): Output {
  let parsed: { data: unknown } | undefined;
  return {
    text,
    get data() {
      parsed ??= { data: dataOf(text) };
      return parsed.data;
    },
  };
}

/** The last fenced map or list, since a reply may quote an example before its answer. Else the reply as a whole. */
function dataOf(reply: string): unknown {
  for (const candidate of [...dataBlocks(reply).slice(-MAX_BLOCKS).reverse(), reply]) {
    const { value, problems } = parseData(candidate);
    if (problems.length === 0 && typeof value === 'object' && value !== null) return value;
  }
  return undefined;
}

/** An indented fence is left alone: it may be part of a YAML block scalar. */
function dataBlocks(reply: string): string[] {
  const blocks: string[] = [];
  let open: { fence: string; language: string; lines: string[] } | undefined;
  for (const line of reply.split(/\r?\n/)) {
    const [, fence, language = ''] = FENCE.exec(line) ?? [];
    if (!open) {
      if (fence) open = { fence, language, lines: [] };
    } else if (fence?.startsWith(open.fence) && line.trimEnd() === fence) {
      if (DATA_LANGUAGE.test(open.language)) blocks.push(open.lines.join('\n'));
      open = undefined;
    } else {
      open.lines.push(line);
    }
  }
  return blocks;
}
