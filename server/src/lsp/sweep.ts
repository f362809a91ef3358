import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { URI } from 'vscode-uri';
import { isValid } from '../check/verdict';
import { discover } from '../project/discover';
import { isConfigurationPath, openFile } from '../project/open-workflow';
import { linesOf } from '../syntax/positions';
import type { Diagnosis } from '../workflow/finding';
import { UserError } from '../workflow/user-error';
import { diagnosticOf } from './diagnostics';
import type { WorkspaceSummary } from './protocol/checking';
import { pathOf, type Workspace } from './workspace';

/** Checks the workflows that are not open too, and keeps their diagnostics true as files change. */
export class Sweep {
  private readonly swept = new Set<string>();

  constructor(private readonly workspace: Workspace) {
    workspace.onFilesChanged((paths) => void this.refresh(paths));
  }

  async run(): Promise<WorkspaceSummary> {
    const summary = { files: 0, invalid: 0 };
    for (const path of new Set(this.workspace.folders.flatMap((folder) => discover(folder).files))) {
      const findings = await this.check(path);
      if (!findings || (isConfigurationPath(path) && isValid(findings))) continue;
      summary.files++;
      if (!isValid(findings)) summary.invalid++;
    }
    return summary;
  }

  private async refresh(changed: readonly string[]): Promise<void> {
    const reachesAll = changed.some((path) => isConfigurationPath(path) || /\.py$|baseline\.json$/.test(path));
    const folders = new Set(changed.map((path) => dirname(path)));
    for (const path of [...this.swept]) if (reachesAll || folders.has(dirname(path))) await this.check(path);
  }

  private async check(path: string): Promise<readonly Diagnosis[] | undefined> {
    const { workspace } = this;
    // Typing is answered between files.
    await nextTurn();
    const openUri = workspace.openUris.find((uri) => pathOf(uri) === path);
    if (openUri !== undefined) {
      this.swept.delete(path);
      return (await workspace.workflow(openUri))?.analysis.diagnoses;
    }
    const uri = URI.file(path).toString();
    const { project } = workspace;
    const file = project.configurationIn(dirname(path)).isExcluded(path)
      ? undefined
      : await openFile(path, { project }).catch(skipUnreadable);
    if (workspace.isOpen(path)) return undefined;
    if (!file?.analysis.format) {
      workspace.publisher.clear(uri);
      return undefined;
    }
    const { diagnoses, text } = file.analysis;
    const lines = linesOf(text);
    this.swept.add(path);
    workspace.publisher.publish(
      uri,
      diagnoses.map((diagnosis) => diagnosticOf(diagnosis, uri, lines)),
    );
    return diagnoses;
  }
}

/** The file has gone, or its configuration is faulty, which is reported on the configuration itself. */
function skipUnreadable(error: unknown): undefined {
  if (error instanceof UserError) return undefined;
  throw error;
}
