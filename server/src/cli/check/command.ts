import type { Command } from 'commander';

export function defineCheck(program: Command): void {
  program.command('check');
}
