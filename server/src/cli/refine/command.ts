import type { Command } from 'commander';

export function defineRefine(program: Command): void {
  program.command('refine');
}
