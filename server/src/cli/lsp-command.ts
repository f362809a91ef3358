import type { Command } from 'commander';

export function defineLsp(program: Command): void {
  program.command('lsp');
}
