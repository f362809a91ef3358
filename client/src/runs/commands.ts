import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Uri, window, workspace } from 'vscode';
import type { RunAction } from '../../../server/src/lsp/protocol/run-view';
import { type ListedRun, showRunRequest, stepRangesRequest } from '../../../server/src/lsp/protocol/runs';
import { showError } from '../shell/errors';
import type { Services } from '../shell/services';
import { openSource } from '../shell/source';
import type { Kanban } from './kanban';
import type { KnownRuns } from './known-runs';
import { type Launched, LocalRuns } from './local-runs';
import { given } from './questions';
import { RunPanel } from './run-panel';

const WAIT_MS = 200;

/** What a user can do with runs, from a lens, the Runs view, a notification or the panel. */
export class RunCommands {
  private readonly local: LocalRuns;
  private readonly panel: RunPanel;

  constructor(
    private readonly services: Services,
    private readonly runs: KnownRuns,
    private readonly kanban: Kanban,
  ) {
    this.local = new LocalRuns(services);
    this.panel = new RunPanel(services, {
      read: ({ folder, run }) =>
        folder ? services.client.sendRequest(showRunRequest, { folder }) : kanban.show(run.id),
      act: (run, action) =>
        action.kind === 'reveal' ? this.reveal(run, action.step) : this.answer(run, action.action, action.reason),
    });
  }

  show(run: ListedRun): Promise<void> {
    return this.panel.show(run);
  }

  async start(target: unknown): Promise<void> {
    this.services.requireTrust('Running a workflow');
    const { document, status } = await this.services.activeWorkflow.require(target);
    const steps = await this.services.client.sendRequest(stepRangesRequest, { uri: document.uri.toString() });
    if (!steps) throw new Error(`Only veritas workflows can be run, and this one's format is ${status.format}.`);
    if (document.isUntitled || (document.isDirty && !(await document.save())))
      throw new Error('Save the workflow first.');

    const launched = await this.local.start(
      document.uri,
      steps.some(({ type }) => type !== 'gate'),
    );
    const outside = workspace.getWorkspaceFolder(document.uri) ? undefined : dirname(document.uri.fsPath);
    const started = await this.until(launched, outside, ({ run }) => run.id === launched.runId());
    if (!started) return;
    await this.local.remember(started.run.id, launched.answerer);
    await this.show(started);
  }

  async startOnServer(): Promise<void> {
    this.services.requireTrust('Starting a run');
    await this.show({ run: await this.kanban.start() });
    await this.runs.refreshServer();
  }

  /** Without `reason`, a rejection asks for one. */
  async answer(listed: ListedRun, action: RunAction, reason?: string): Promise<void> {
    this.services.requireTrust('Answering a run');
    const { run, folder } = listed;
    if (!folder) {
      await this.kanban.answer(run, action);
      return this.runs.refreshServer();
    }
    const why =
      reason ?? (action === 'reject' ? given(await window.showInputBox({ prompt: 'Why is the run rejected?' })) : '');
    const launched = await this.local.answer(listed, folder, action, why);
    const decided = run.decisions?.length ?? 0;
    await this.until(launched, undefined, (now) => now.folder === folder && (now.run.decisions?.length ?? 0) > decided);
  }

  /** Waits for a process to leave its mark on a run, or to end. What goes wrong with it is shown whenever it does. */
  private async until(
    launched: Launched,
    folder: string | undefined,
    marked: (run: ListedRun) => boolean,
  ): Promise<ListedRun | undefined> {
    const ended = launched.ended.catch(showError).then(() => true);
    for (;;) {
      const hasEnded = await Promise.race([ended, sleep(WAIT_MS, false)]);
      await this.runs.refreshLocal(folder);
      const found = this.runs.all.find(marked);
      if (found || hasEnded) return found;
    }
  }

  private async reveal({ source }: ListedRun, step: string): Promise<void> {
    if (!source) return;
    await workspace.openTextDocument(Uri.parse(source));
    const steps = await this.services.client.sendRequest(stepRangesRequest, { uri: source });
    await openSource({ uri: source, range: steps?.find(({ id }) => id === step)?.range }, { preserveFocus: true });
  }
}
