import { join } from 'node:path';
import { type Adaptation, shellQuoted } from '../toolchain';
import { readManifest, scriptOf } from './manifest';

/** The manager's own flags that leave unchanged which script runs, and where. */
const HARMLESS = String.raw`(?:\s+(?:-s|--silent|--if-present))*`;
const RUN = String.raw`${HARMLESS}(?:\s+run(?:-script)?${HARMLESS})?`;
const NAME = String.raw`\s+(?<name>\w[\w:.-]*)`;
const SCRIPT_CALLS = [
  // npm hands a script only what follows a `--`, and `npm ci` calls no script.
  String.raw`^(?<manager>npm)(?=${HARMLESS}\s+(?:run|test))${RUN}${NAME}${HARMLESS}(?:\s+--(?<args>\s.+))?$`,
  // What follows `pnpm test` is pnpm's own.
  String.raw`^(?!pnpm\s+test\s)(?<manager>yarn|pnpm)${RUN}${NAME}(?:\s+--(?=\s))?(?<args>\s.+)?$`,
].map((call) => new RegExp(call));

/** The package manager runs the script if flags at its end are enough. Otherwise its adapted text is run. */
export function adaptScript(invocation: string, adaptation: Adaptation): string {
  const call = SCRIPT_CALLS.map((pattern) => pattern.exec(invocation)?.groups).find(Boolean);
  if (!call?.name) return invocation;
  const { manager, name, args = '' } = call;
  const manifest = readManifest(adaptation.cwd) ?? {};
  const written = scriptOf(manifest, name);
  if (written === undefined) return invocation;

  const script = written + args;
  const [before, after] = [`pre${name}`, `post${name}`].map((hook) => scriptOf(manifest, hook));
  const steps = [before, script, after].map((step) => step && adaptation.adapt(step));
  const [adaptedBefore, adapted = script, adaptedAfter] = steps;
  if (!adapted.startsWith(script) || adaptedBefore !== before || adaptedAfter !== after) {
    return withoutManager(steps, adaptation);
  }
  const flags = adapted.slice(script.length);
  if (flags === '') return invocation;
  return `${manager} run ${name}${manager === 'npm' ? ' --' : ''}${args}${flags}`;
}

function withoutManager(steps: readonly (string | undefined)[], { cwd, project }: Adaptation): string {
  const commands = steps.flatMap((step) => (step ? [`( ${step} )`] : []));
  // The manager would have put the package's programs on the PATH, where only the project's are.
  if (cwd !== project.root && process.platform !== 'win32') {
    commands.unshift(`export PATH=${shellQuoted(join(cwd, 'node_modules', '.bin'))}:"$PATH"`);
  }
  // Without the spaces, Bash would read `((` as arithmetic.
  return `( ${commands.join(' && ')} )`;
}
