import { type Adaptation, hasFlag, type Tool, withFlags, withoutFlags } from '../toolchain';
import { readManifest, scriptOf } from './manifest';

const SCRIPT_CALL = /^(npm|yarn|pnpm)\s+(?:run(?:-script)?\s+)?([\w:.-]+)$/;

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

/** The package manager runs the script if flags at its end are enough. Otherwise its adapted text is run. */
function adaptScript(invocation: string, { cwd, adapt }: Adaptation): string {
  const [, manager = '', name = ''] = SCRIPT_CALL.exec(invocation) ?? [];
  const manifest = readManifest(cwd) ?? {};
  const script = scriptOf(manifest, name);
  if (script === undefined) return invocation;
  const [before, after] = [`pre${name}`, `post${name}`].map((hook) => scriptOf(manifest, hook));
  const steps = [before, script, after].map((step) => step && adapt(step));
  const [adaptedBefore, adapted = script, adaptedAfter] = steps;
  if (adapted.startsWith(script) && adaptedBefore === before && adaptedAfter === after) {
    const flags = adapted.slice(script.length);
    // npm needs a `--` before a script's flags, and pnpm a `run`.
    if (flags === '') return invocation;
    return manager === 'npm' ? `${invocation} --${flags}` : `${manager} run ${name}${flags}`;
  }
  return `(${steps.flatMap((step) => (step ? [`(${step})`] : [])).join(' && ')})`;
}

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
