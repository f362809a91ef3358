import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { identityOf, isAcceptable } from '../../check/baseline';
import type { Baseline } from '../../project/baseline-file';
import type { OpenWorkflow } from '../../project/open-workflow';
import type { Project } from '../../project/project';
import { inertLine } from '../../report/terminal-text';
import { UserError } from '../../workflow/user-error';
import { counted } from '../../workflow/wording';
import { STANDARD_INPUT } from './selection';

/** Collects the findings of the checked files, for each baseline that serves some of them. */
export class BaselineWriter {
  private readonly accepted = new Map<Baseline, Map<string, string[]>>();

  constructor(private readonly project: Project) {}

  /** The workflow is then judged against the new baseline. */
  accept({ path, analysis }: OpenWorkflow): void {
    if (path === STANDARD_INPUT) throw new UserError('Standard input has no place in a baseline. Name the file.');
    const identities = analysis.findings.filter(isAcceptable).map((finding) => identityOf(finding, analysis.document));
    const baseline = this.project.baselineIn(dirname(path));
    this.accepted.set(
      baseline,
      (this.accepted.get(baseline) ?? new Map<string, string[]>()).set(resolve(path), identities),
    );
    analysis.update(analysis.text, { ...analysis.facts, baseline: identities });
  }

  async write(): Promise<void> {
    for (const [baseline, files] of this.accepted) {
      await baseline.write(files, existsSync);
      const count = [...files.values()].flat().length;
      process.stderr.write(`Recorded ${counted(count, 'finding')} in ${inertLine(relative('.', baseline.path))}.\n`);
    }
  }
}
