import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Analysis } from '../check/analysis';
import { Commit } from '../host/git';
import { importedText } from '../project/imports';
import type { OpenWorkflow } from '../project/open-workflow';
import { isWithin } from '../project/paths';
import type { ImportedFile } from '../workflow/facts';
import { quote } from '../workflow/wording';
import { changesBetween, subjectOf } from './fingerprint';
import type { Comparison } from './types';

const NOT_IN_COMMIT: ImportedFile = { fault: 'unreadable', reason: 'The commit has no such file.' };

/** Compares a workflow with the one at its path in a commit, whose `$ref` targets come from that commit too. */
export function compareWithCommit({ path, analysis }: OpenWorkflow, ref: string): Comparison {
  const file = realpathSync(path);
  const commit = Commit.named(ref, dirname(file));
  const since = quote(ref);
  const text = commit.read(file);
  if (text === undefined) return { since, changes: ['The file is new'] };

  const read = (target: string): ImportedFile => {
    const found = isWithin(dirname(file), target) ? commit.read(target) : undefined;
    return found === undefined ? NOT_IN_COMMIT : importedText(target, found);
  };
  const imports = new Map<string, ImportedFile>();
  const imported = (name: string): ImportedFile => {
    const found = imports.get(name) ?? read(resolve(dirname(file), name));
    imports.set(name, found);
    return found;
  };
  const earlier = new Analysis(text, { ...analysis.facts, importFile: imported });
  if (!earlier.format) return { since, changes: ['The file has become a workflow'] };
  return { since, changes: changesBetween(subjectOf(earlier), subjectOf(analysis)) };
}
