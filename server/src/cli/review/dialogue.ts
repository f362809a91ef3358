import { createInterface } from 'node:readline';
import type { Decision } from '../../approval/types';
import { inert } from '../../report/terminal-text';

export interface Answer {
  readonly decision: Decision;
  readonly by: string;
  readonly reason?: string;
}

export interface Terminal {
  readonly input: NodeJS.ReadableStream;
  readonly output: NodeJS.WritableStream;
}

/** Gives nothing once the input has ended. */
type Ask = (question: string) => Promise<string | undefined>;

/** Asks for a decision on `text`, and for a name unless `by` gives it. Nothing, if the person leaves without one. */
export async function askForDecision(
  text: string,
  by: string | undefined,
  { input, output }: Terminal,
): Promise<Answer | undefined> {
  const terminal = createInterface({ input, output });
  // `question` would drop the lines that were typed ahead of it.
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal.on('close', () => (isOpen = false));
  const ask: Ask = async (question) => {
    terminal.setPrompt(question);
    if (isOpen) terminal.prompt();
    const line = await lines.next();
    return line.done ? undefined : line.value.trim();
  };
  try {
    const choice = await choose(ask, () => output.write(`\n${numbered(text)}\n\n`));
    const name = choice && (by ?? (await insist(ask, 'Your name: ')));
    return choice && name !== undefined ? { ...choice, by: name } : undefined;
  } finally {
    terminal.close();
  }
}

async function choose(ask: Ask, view: () => void): Promise<Omit<Answer, 'by'> | undefined> {
  for (;;) {
    const answer = (await ask('Approve this workflow? [y]es, [n]o, [v]iew, [q]uit: '))?.toLowerCase() ?? 'quit';
    const is = (word: string): boolean => answer === word || answer === word[0];
    if (is('quit')) return undefined;
    if (is('yes')) return { decision: 'approved' };
    if (is('view')) view();
    if (is('no')) {
      const reason = await insist(ask, 'Reason for the rejection: ');
      return reason === undefined ? undefined : { decision: 'rejected', reason };
    }
  }
}

async function insist(ask: Ask, question: string): Promise<string | undefined> {
  let answer = await ask(question);
  while (answer === '') answer = await ask(question);
  return answer;
}

function numbered(text: string): string {
  const lines = inert(text).trimEnd().split('\n');
  const width = String(lines.length).length;
  return lines.map((line, index) => `${String(index + 1).padStart(width)} | ${line}`).join('\n');
}
