import { type Adaptation, hasFlag, type Tool, withFlags, withoutFlags } from '../toolchain';
import { adaptScript } from './scripts';

export const TOOLS: readonly Tool[] = [
  { program: /^(npm|yarn|pnpm)\s/, adapt: adaptScript },
  { program: /^(node|tsx)\s(.*\s)?--test(\s|$)/, adapt: adaptNodeRunner },
  {
    program: /^vitest(\s|$)/,
    adapt: (invocation, { scratchFile }) => {
      const once = withoutFlags(invocation, '--watch', '-w', '--update', '-u', '--ui', 'watch', 'dev');
      if (once.includes('--outputFile')) return once;
      return withFlags(once, `--reporter=default --reporter=json --outputFile.json=${scratchFile('json')}`);
    },
  },
  {
    program: /^(jest|react-scripts\s+test)(\s|$)/,
    adapt: (invocation, { scratchFile }) => {
      const once = withoutFlags(invocation, '--watch', '--watchAll', '--updateSnapshot', '-u');
      if (hasFlag(once, '--outputFile')) return once;
      return withFlags(once, `--ci --json --testLocationInResults --outputFile=${scratchFile('json')}`);
    },
  },
  {
    program: /^mocha(\s|$)/,
    adapt: (invocation, { scratchFile }) => {
      const once = withoutFlags(invocation, '--watch', '-w');
      if (hasFlag(once, '--reporter', '-R')) return once;
      return withFlags(once, `--reporter xunit --reporter-option output=${scratchFile('xml')}`);
    },
  },
  {
    program: /^eslint(\s|$)/,
    adapt: (invocation, { check, scratchFile }) => {
      const reading = withoutFlags(invocation, '--fix');
      if (check !== 'lint' || hasFlag(reading, '--format', '-f', '--output-file', '-o')) return reading;
      return withFlags(reading, `--format json --output-file ${scratchFile('json')}`);
    },
  },
  { program: /^prettier\s/, adapt: (invocation) => invocation.replace(/\s(--write|-w)(?=\s|$)/, ' --check') },
  { program: /^(stylelint|biome|oxlint|standard)\s/, adapt: (line) => withoutFlags(line, '--fix', '--write') },
  { program: /^(tsc|webpack|rollup|vite|esbuild|tsup|ava)\s/, adapt: (line) => withoutFlags(line, '--watch', '-w') },
];

/** Flags after a file's name would be read as files, so the reporter is asked for through the environment. */
function adaptNodeRunner(invocation: string, { env, printsResults }: Adaptation): string {
  printsResults();
  const reporters = invocation.match(/--test-reporter[= ]/g)?.length ?? 0;
  const destinations = invocation.match(/--test-reporter-destination[= ]/g)?.length ?? 0;
  const once = withoutFlags(invocation, '--watch');
  if (reporters === 0) env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --test-reporter=tap`;
  if (reporters === 0 || /--test-reporter[= ](tap|junit)\b/.test(invocation)) return once;
  // Each reporter needs a destination once there are two, and the project's own must not mix with the TAP.
  const aside = destinations === 0 ? ' --test-reporter-destination=stderr' : '';
  return once
    .replace(/(?<=--test-reporter-destination[= ])stdout/g, 'stderr')
    .replace(/\s--test(?=\s|$)/, ` --test --test-reporter=tap --test-reporter-destination=stdout${aside}`);
}
