import type { Command } from 'commander';

export function defineReview(program: Command): void {
  program.command('review');
}
