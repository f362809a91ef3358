import type { Command } from 'commander';

export function defineGate(program: Command): void {
  program.command('gate');
}
