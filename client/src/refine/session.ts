import { randomUUID } from 'node:crypto';
import { CancellationTokenSource, commands, type Uri, workspace } from 'vscode';
import {
  closeNotification,
  previewRequest,
  type RefineParams,
  refineRequest,
  type RoundView,
} from '../../../server/src/lsp/protocol/refine';
import { messageOf } from '../../../server/src/lsp/protocol/wording';
import type { RefineAction, RefineMessage } from '../../webview/views/refine/messages';
import type { Panel } from '../shell/panel';
import type { Services } from '../shell/services';
import { openSource } from '../shell/source';
import { applyToDocument, createDocument } from './apply';
import { type ChosenModel, sendModel } from './model-setup';
import type { Previews } from './previews';

export interface Task extends Pick<RefineParams, 'task' | 'request' | 'only'> {
  readonly uri: Uri;
}

/** One refinement and its panel, from the first round until it is applied or discarded. */
export class Session {
  readonly id = randomUUID();
  private readonly panel: Panel<'refine'>;
  private readonly cancellation = new CancellationTokenSource();
  private state: RefineMessage;

  constructor(
    private readonly services: Services,
    private readonly previews: Previews,
    private readonly task: Task,
    readonly model: ChosenModel,
    onClose: () => void,
  ) {
    const file = workspace.asRelativePath(task.uri);
    const modelName = model.chat?.name ?? model.setup.name;
    this.state = { task: task.task, file, request: task.request, model: modelName, rounds: [], ticked: [] };
    this.panel = services.openPanel('refine', {
      title: `${task.task === 'new' ? 'New' : 'Refine'} ${file}`,
      onAction: (action) => this.act(action),
      onClose: () => {
        this.cancellation.cancel();
        void services.client.sendNotification(closeNotification, { session: this.id });
        void previews.close(this.id);
        onClose();
      },
    });
    this.show({});
  }

  isAbout(uri: Uri): boolean {
    return uri.toString() === this.task.uri.toString();
  }

  close(): void {
    this.panel.dispose();
  }

  async run(): Promise<void> {
    const { client } = this.services;
    const settings = workspace.getConfiguration('flowvet.refine');
    const limits = { maxIterations: settings.get('maxIterations', 5), maxTokens: settings.get('maxTokens', 50_000) };
    const params = { ...this.task, ...limits, session: this.id, uri: this.task.uri.toString() };
    try {
      await sendModel(client, this.model.setup);
      const proposal = await client.sendRequest(refineRequest, params, this.cancellation.token);
      if (this.panel.closed) return;
      this.state = { ...this.state, proposal };
      await this.tick(proposal.choices.flatMap(({ isKept }, index) => (isKept ? [index] : [])));
      if (proposal.choices.length > 0) await this.previews.open(this.id, this.task.uri);
    } catch (error) {
      this.show({ failure: messageOf(error) });
    }
  }

  showRound(round: RoundView): void {
    this.show({ rounds: [...this.state.rounds.filter(({ number }) => number !== round.number), round] });
  }

  private async act(action: RefineAction): Promise<unknown> {
    switch (action.kind) {
      case 'cancel':
        this.cancellation.cancel();
        return;
      case 'tick':
        return this.tick(action.ticked);
      case 'showDiff':
        return this.previews.open(this.id, this.task.uri);
      case 'apply':
        return this.apply();
      case 'discard':
        this.close();
        return;
      case 'selectModel':
        return commands.executeCommand('flowvet.selectModel');
      case 'review':
        return commands.executeCommand('flowvet.review', this.task.uri);
    }
  }

  private async tick(ticked: readonly number[]): Promise<void> {
    this.show({ ticked });
    const preview = await this.services.client.sendRequest(previewRequest, { session: this.id, ticked });
    if (this.state.ticked !== ticked) return;
    this.previews.update(this.id, this.task.uri, { before: this.state.proposal?.original ?? '', after: preview.text });
    this.show({ preview });
  }

  private async apply(): Promise<void> {
    const { task, uri } = this.task;
    const write = task === 'new' ? createDocument : applyToDocument;
    await write(this.services.client, uri, { session: this.id, ticked: this.state.ticked });
    await openSource({ uri: uri.toString() });
    this.close();
  }

  private show(news: Partial<RefineMessage>): void {
    this.state = { ...this.state, ...news };
    this.panel.show(this.state);
  }
}
