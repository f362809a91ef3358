import { dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { readTextIfPresent } from '../../../host/files';
import { relativePath, stampOf } from '../../files';
import { asList, fieldsOf, textOf } from '../../loose-data';
import { allOf, shellWord, unquoted, WORD } from '../shell-lines';
import { type Adaptation, hasFlag, withoutFlags } from '../toolchain';

const PROJECT = new RegExp(String.raw`\s(?:-p|--project)\s+(${WORD})`);
const SOURCE_FILE = /\.[cm]?[jt]sx?["']?(\s|$)/;

/** Only `tsc --build` follows references, and that writes output. So each one is checked by itself. */
export function adaptTsc(invocation: string, { check, cwd, scratchFile }: Adaptation): string {
  const once = withoutFlags(invocation, '--watch', '-w');
  const namesFiles = SOURCE_FILE.test(once.replace(/^\S+/, ''));
  if (check !== 'types' || namesFiles || hasFlag(once, '--build', '-b')) return once;
  const own = configAt(cwd, unquoted(PROJECT.exec(once)?.[1] ?? '.'));
  const configs = configsFrom(own);
  // Even without output, an incremental project writes down what it has checked.
  const state = (): string => `--incremental --tsBuildInfoFile ${scratchFile('tsbuildinfo', '')}`;
  if (configs.every((config) => config === own)) return /^\S+ --noEmit$/.test(once) ? `${once} ${state()}` : once;

  const base = withoutFlags(once.replace(PROJECT, ''), '--noEmit');
  return allOf(configs.map((config) => `${base} --noEmit -p ${shellWord(relativePath(cwd, config))} ${state()}`));
}

function configAt(folder: string, path: string): string {
  const full = resolve(folder, path);
  return stampOf(full) === undefined && !full.endsWith('.json') ? join(full, 'tsconfig.json') : full;
}

/** A configuration and all that it refers to, without those that only list others. */
function configsFrom(start: string): string[] {
  const paths = new Set([start]);
  const withFiles: string[] = [];
  for (const path of paths) {
    const { files, include, references } = fieldsOf(parse(readTextIfPresent(path)?.text ?? ''));
    const referred = asList(references).flatMap((reference) => textOf(fieldsOf(reference).path) ?? []);
    for (const each of referred) paths.add(configAt(dirname(path), each));
    const empty = (files ?? include) !== undefined && [files, include].flatMap(asList).length === 0;
    if (!empty || referred.length === 0) withFiles.push(path);
  }
  return withFiles;
}
