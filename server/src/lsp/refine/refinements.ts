import type { CancellationToken } from 'vscode-languageserver';
import { blankWorkflow } from '../../refine/blank';
import { combine, wordHunks } from '../../refine/merge/hunks';
import { Offer } from '../../refine/offer';
import { create, repair, type Run, type RunOptions } from '../../refine/run';
import { startOf } from '../../syntax/tree';
import type { Finding } from '../../workflow/finding';
import { UserError } from '../../workflow/user-error';
import type { Server } from '../feature';
import type { OpenDocument } from '../open-document';
import {
  type ModelSetup,
  type Preview,
  type Proposal,
  type RefineParams,
  roundNotification,
  type Selection,
  type VersionedEdits,
} from '../protocol/refine';
import { pathOf } from '../workspace';
import { modelOf } from './model';
import { previewView, proposalView, roundView } from './views';

interface Finished {
  readonly uri: string;
  readonly run: Run;
  readonly offer: Offer;
}

/** The refinements whose panels are open. */
export class Refinements {
  private readonly sessions = new Map<string, Finished | undefined>();
  private setup: ModelSetup | undefined;

  constructor(private readonly server: Server) {}

  useModel(setup: ModelSetup): null {
    this.setup = setup;
    return null;
  }

  async run(params: RefineParams, cancelled: CancellationToken): Promise<Proposal> {
    const { connection } = this.server;
    const { session, uri, request, maxIterations, maxTokens } = params;
    const cancellation = new AbortController();
    cancelled.onCancellationRequested(() => cancellation.abort());
    this.sessions.set(session, undefined);
    const run = await this.start(params, {
      model: modelOf(this.setup, session, connection),
      request,
      maxIterations,
      maxTokens,
      signal: cancellation.signal,
      onRound: (round) => void connection.sendNotification(roundNotification, { session, round: roundView(round) }),
    });
    const offer = new Offer(run);
    if (this.sessions.has(session)) this.sessions.set(session, { uri, run, offer });
    return proposalView(run, offer);
  }

  preview({ session, ticked }: Selection): Preview {
    const { run, offer } = this.finished(session);
    return previewView(run.original, offer.take(ticked));
  }

  async edits({ session, ticked }: Selection): Promise<VersionedEdits> {
    const { uri, run, offer } = this.finished(session);
    const document = await this.document(uri);
    const now = document.text.getText();
    const text = combine(run.original.text, now, offer.take(ticked).text);
    if (text === undefined) {
      throw new UserError(
        'You have since edited text that a ticked change touches, so nothing was applied. Untick it, or refine again.',
      );
    }
    return { version: document.text.version, edits: document.editsOf(wordHunks(now, text)) };
  }

  close(session: string): void {
    this.sessions.delete(session);
  }

  private async start({ task, uri, only }: RefineParams, options: RunOptions): Promise<Run> {
    if (task === 'new') {
      const { analysis } = await blankWorkflow(pathOf(uri) ?? uri, this.server.workspace.project);
      return create(analysis, options);
    }
    const document = await this.document(uri);
    const offset = only && document.text.offsetAt(only.range.start);
    const isChosen = ({ rule, at }: Finding): boolean => rule === only?.rule && startOf(at) === offset;
    return repair(document.analysis, options, only && isChosen);
  }

  private async document(uri: string): Promise<OpenDocument> {
    const document = await this.server.workspace.document(uri);
    if (!document) throw new UserError('The file is no longer open. Open it, and try again.');
    return document;
  }

  private finished(session: string): Finished {
    const finished = this.sessions.get(session);
    if (!finished) throw new UserError('The language server has restarted since, and lost this result. Refine again.');
    return finished;
  }
}
