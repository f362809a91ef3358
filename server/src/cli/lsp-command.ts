import { type Command, Option } from 'commander';

export function defineLsp(program: Command): void {
  program
    .command('lsp')
    .description('run the language server')
    .option('--stdio', 'talk over standard input and output (the default)')
    // The protocol library reads these two from the arguments itself.
    .addOption(new Option('--node-ipc').hideHelp())
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(async () => (await import('../lsp/server')).serve());
}
