import { Command } from 'commander';
import { ExitCode } from '../../server/src/cli/exit-code';
import { addModelFlags, modelFromFlags } from '../../server/src/cli/model-flags';
import { inert } from '../../server/src/report/terminal-text';
import { messageOf } from '../../server/src/workflow/user-error';
import { measure } from './measure';

const command = addModelFlags(
  new Command('npm run eval:refine --').description('measure how well a model repairs workflows'),
);

try {
  await measure(await modelFromFlags(command.parse().opts()), console.log);
} catch (error) {
  console.error(inert(messageOf(error)));
  process.exitCode = ExitCode.trouble;
}
