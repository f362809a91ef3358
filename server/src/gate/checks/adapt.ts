import { resolve } from 'node:path';
import { TOOLCHAINS } from '../toolchains';
import type { Adaptation } from '../toolchains/toolchain';

/** A bracket, or one simple command: all between the shell's operators, with quoted text and redirections kept whole. */
const PIECE = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\$\([^)]*\)|\\.|>&|[^&|;()\n])+|[()]/g;
/** A word that only launches the next one: a variable, a flag, or a program such as `npx` or `python -m`. */
const LAUNCHER = /^(\w+=\S*|-\S+|npx|cross-env|c8|nyc|node|yarn|pnpm|exec|uv|poetry|run|python[\d.]*)\s+/;
/** Scripts that call scripts may form a ring. */
const DEEPEST_CALL = 5;

/** Rewrites a shell line so that each tool that it is known to run does so once, harmlessly, and with a report. */
export function adaptLine(line: string, context: Omit<Adaptation, 'adapt'>, depth = 0): string {
  if (depth > DEEPEST_CALL) return line;
  let { cwd } = context;
  const adapt = (inner: string): string => adaptLine(inner, { ...context, cwd }, depth + 1);
  const rewrite = (invocation: string): string => {
    cwd = resolve(cwd, /^cd\s+["']?([^"']+)/.exec(invocation)?.[1] ?? '.');
    return adaptInvocation(invocation, { ...context, cwd, adapt });
  };
  // A `cd` holds only to the end of its brackets.
  const outerFolders: string[] = [];
  return line.replace(PIECE, (piece) => {
    if (piece === '(') outerFolders.push(cwd);
    if (piece === ')') cwd = outerFolders.pop() ?? cwd;
    return piece.replace(/\S(.*\S)?/, rewrite);
  });
}

function adaptInvocation(invocation: string, adaptation: Adaptation): string {
  let launchers = '';
  for (;;) {
    const rest = invocation.slice(launchers.length);
    const bare = rest.replace(/^\S*[\\/]/, '').replace(/^(\S+)\.([cm]?js|exe|cmd)(?=\s|$)/, '$1');
    const tools = TOOLCHAINS.flatMap((toolchain) => toolchain.tools).filter((tool) => tool.program.test(bare));
    const adapted = tools.map((tool) => tool.adapt(rest, adaptation)).find((result) => result !== rest);
    // The shell allows no variable before a bracket.
    if (adapted !== undefined) return launchers && adapted.startsWith('(') ? invocation : launchers + adapted;
    const launcher = LAUNCHER.exec(rest) ?? LAUNCHER.exec(bare);
    if (!launcher) return invocation;
    launchers += rest.slice(0, rest.length - launcher.input.length + launcher[0].length);
  }
}
