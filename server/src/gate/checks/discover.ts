import type { GateSettings } from '../../project/gate-settings';
import { isWithin } from '../../project/paths';
import type { Codebase } from '../codebase';
import { isInside } from '../files';
import { TOOLCHAINS } from '../toolchains';
import type { CheckName, Command, Commands, Step, Toolchain } from '../toolchains/toolchain';
import { stepsOf } from './adapt';
import { type InnerProject, innerProjects } from './inner-projects';
import type { GateShell } from './shell';

/** A check's commands, one for each project and toolchain that has it, or why it is skipped. */
export type Planned = readonly Command[] | { readonly skipped: string };

export interface Plan {
  readonly checks: Readonly<Record<CheckName, Planned>>;
  /** The test files of each project that has no command for them. Another project's command may still run them. */
  readonly strandedTests: readonly (readonly string[])[];
}

/** What one toolchain finds in one folder. The root's `folder` is empty. */
interface Found extends InnerProject {
  readonly project: Codebase;
  readonly commands: Commands;
  /** Relative to the root, and without those of the projects inside it. */
  readonly testFiles: readonly string[];
}

export const TURNED_OFF = { skipped: 'turned off in flowvet.yaml' };

export async function discover(shell: GateShell, settings: GateSettings, thorough: boolean): Promise<Plan> {
  const { project } = shell;
  const inner = innerProjects(project);
  const found: Found[] = [];
  for (const place of [...TOOLCHAINS.map((toolchain) => ({ folder: '', toolchain })), ...inner]) {
    const alone = !found.some(({ commands }) => Object.values(commands).some(Boolean));
    found.push(await discoverIn(place, inner, shell, { thorough, alone }));
  }
  const plan = (check: CheckName): Planned => {
    const named = settings[check];
    if (named === false) return TURNED_OFF;
    if (named !== undefined) return [{ line: named, cwd: project.commandFolder }];
    const commands = commandsFor(check, found, project);
    return commands.length > 0 ? commands : { skipped: 'the project has no such check' };
  };
  return {
    checks: { build: plan('build'), types: plan('types'), lint: plan('lint'), test: plan('test') },
    strandedTests: settings.test === undefined ? stranded(found) : [],
  };
}

async function discoverIn(
  { folder, toolchain }: InnerProject,
  all: readonly InnerProject[],
  shell: GateShell,
  options: { readonly thorough: boolean; readonly alone: boolean },
): Promise<Found> {
  const project = shell.project.at(folder);
  const ask = async (line: string): Promise<string | undefined> => {
    const answer = await shell.run({ line, cwd: project.root });
    return answer.exitCode === 0 ? answer.output : undefined;
  };
  const prefix = folder && `${folder}/`;
  const inner = all
    .filter((each) => each.toolchain === toolchain && each.folder.startsWith(prefix))
    .map((each) => each.folder.slice(prefix.length));
  const commands = await toolchain.discover({ ...options, project, inner, ask });
  const testFiles = project.matching(toolchain.testFiles).filter((file) => !isInside(inner, file));
  return { folder, toolchain, project, commands, testFiles: testFiles.map((file) => prefix + file) };
}

/** An inner project's command is left out where an earlier one is known to do its work. */
function commandsFor(check: CheckName, found: readonly Found[], root: Codebase): Command[] {
  const earlier: { toolchain: Toolchain; project: Codebase; steps: readonly Step[] }[] = [];
  const commands: Command[] = [];
  for (const { folder, toolchain, project, testFiles, commands: own } of found) {
    const command = own[check];
    if (!command) continue;
    const steps = stepsOf(command.line, { project: root, check, cwd: project.root });
    const taken = earlier.flatMap((each) => each.steps);
    const repeats = steps.length > 0 && steps.every((step) => taken.some((other) => isSameStep(step, other)));
    const outers = earlier.filter((each) => each.toolchain === toolchain && isWithin(each.project.root, project.root));
    const covered = outers.some((outer) =>
      toolchain.covers?.({ outer: outer.project, inner: project, check, outerSteps: outer.steps, innerSteps: steps }),
    );
    earlier.push({ toolchain, project, steps });
    if (folder === '') commands.push(command);
    else if (!repeats && !covered) commands.push({ ...command, cwd: project.root, inner: { folder, testFiles } });
  }
  return commands;
}

function isSameStep(a: Step, b: Step): boolean {
  return a.cwd === b.cwd && (a.tool ? a.tool === b.tool : a.invocation === b.invocation);
}

/** Any test command of a folder may be meant for all its tests, as a package script that calls pytest is. */
function stranded(found: readonly Found[]): (readonly string[])[] {
  const tested = new Set(found.filter(({ commands }) => commands.test).map(({ folder }) => folder));
  const below = [...tested].filter(Boolean);
  return found
    .filter(({ folder }) => !tested.has(folder))
    .map(({ folder, testFiles }) => testFiles.filter((file) => folder !== '' || !isInside(below, file)))
    .filter((files) => files.length > 0);
}
