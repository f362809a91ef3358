export interface Blocks {
  /** Each piece of the reply that may hold a workflow, in order. */
  readonly blocks: readonly string[];
  /** A fence was opened and never closed. */
  readonly cutOff: boolean;
}

interface Fence {
  readonly indent: number;
  readonly marks: string;
  readonly lines: string[];
}

const OPENING = /^( *)(`{3,}|~{3,})[^`]*$/;
const OPENING_AFTER_PROSE = /(?<!`)(`{3,})(?:ya?ml|json)\s*$/i;
const GLUED_CLOSING = /(?<=[^\s`])(`{3,})\s*$/;
const STARTS_DATA = /^(?:[a-z_$][\w.-]*:(?:\s|$)|- +[\w"'{]|[[{])/;
const CONTINUES_DATA = /^(?:$|[\s#\]}"]|- |[\w$][\w.-]*:(?:\s|$))/;

/** The fenced blocks of a model's reply, or the part that looks like data when there is no fence around it. */
export function blocksIn(reply: string): Blocks {
  const lines = withoutReasoning(reply).replace(GLUED_CLOSING, '\n$1').split(/\r?\n/);
  const blocks: string[] = [];
  const outside: string[] = [];
  let fence: Fence | undefined;
  let inBareData = false;
  for (const line of lines) {
    if (fence && closes(line, fence)) {
      blocks.push(textOf(fence.lines));
      fence = undefined;
    } else if (fence) {
      fence.lines.push(line.slice(Math.min(fence.indent, indentOf(line))));
    } else {
      // An indented fence below unfenced YAML is part of one of its prompts.
      if (/^\S/.test(line)) inBareData = /^(?:[a-z_]+:\s*[|>]?[+-]?\s*$|- id:)/.test(line);
      fence = inBareData && line.startsWith(' ') ? undefined : opening(line);
      outside.push(line);
    }
  }
  const cutOff = fence !== undefined && (blocks.length === 0 || fence.lines.some((line) => line.trim()));
  return { blocks: blocks.length > 0 ? blocks : bareData(outside), cutOff };
}

/** Reasoning models put drafts before the answer. */
function withoutReasoning(reply: string): string {
  if (!/^\s*<think>/.test(reply)) return reply;
  const end = reply.indexOf('</think>');
  return end === -1 ? '' : reply.slice(end + '</think>'.length);
}

function opening(line: string): Fence | undefined {
  const marks = OPENING.exec(line)?.[2] ?? OPENING_AFTER_PROSE.exec(line)?.[1];
  return marks === undefined ? undefined : { indent: indentOf(line), marks, lines: [] };
}

/** A fence inside a prompt is indented with its block scalar, so it is deeper than the one around the workflow. */
function closes(line: string, { indent, marks }: Fence): boolean {
  const bare = line.trim();
  return indentOf(line) <= indent + 1 && bare.startsWith(marks) && /^[`~]+$/.test(bare);
}

function bareData(lines: readonly string[]): string[] {
  const start = lines.findIndex((line) => STARTS_DATA.test(line));
  if (start === -1) return [];
  const isProse = (line: string): boolean => !CONTINUES_DATA.test(line) || /^[A-Z][a-z]+: /.test(line);
  const end = lines.findIndex((line, index) => index > start && isProse(line));
  return [textOf(lines.slice(start, end === -1 ? undefined : end))];
}

function indentOf(line: string): number {
  return line.length - line.replace(/^ +/, '').length;
}

function textOf(lines: readonly string[]): string {
  return `${lines.join('\n').trimEnd()}\n`;
}
