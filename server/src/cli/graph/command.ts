import { type Command, Option } from 'commander';
import type { GraphOptions } from './draw';

export function defineGraph(program: Command): void {
  program
    .command('graph')
    .description('draw what the engine will run')
    .argument('<file>', 'the workflow')
    .addOption(new Option('--format <format>', 'what to print').choices(['mermaid', 'svg']).default('mermaid'))
    .option('--workflow <name>', 'draw only this one of the workflows in the file')
    .option('--as <format>', 'read the file as this format, in place of detection')
    .option('--config <file>', 'use this configuration, not the nearest flowvet.yaml')
    .action(async (path: string, options: GraphOptions) => {
      const { drawFile } = await import('./draw');
      process.stdout.write(await drawFile(path, options));
    });
}
