import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Connection, type Diagnostic, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { isWithin } from '../project/paths';
import { Project } from '../project/project';
import { diagnosticOf } from './diagnostics';
import type { OpenDocument } from './open-document';
import { TrackedDocument } from './tracked-document';

/** Git's side of a diff and a model's preview have other schemes, and are left alone. */
const CHECKED_SCHEMES = ['file', 'untitled'];
/** The protocol library hands over one queued message every turn or two of the event loop. */
const QUIET_TURNS = 3;

export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : undefined;
}

/** The open documents, kept checked and published as they and the files around them change. */
export class Workspace {
  /** The paths of the workspace's roots. */
  folders: readonly string[] = [];
  private currentProject = this.newProject();
  private readonly tracked = new Map<string, TrackedDocument>();
  private readonly published = new Set<string>();
  private readonly fileListeners: ((paths: readonly string[]) => void)[] = [];
  private changes = 0;
  private isPublishing = false;

  constructor(private readonly connection: Connection) {
    const documents = new TextDocuments(TextDocument);
    documents.onDidChangeContent(({ document }) => this.changed(document));
    documents.onDidSave(({ document }) => this.filesChanged([document.uri]));
    documents.onDidClose(({ document }) => this.closed(document.uri));
    documents.listen(connection);
  }

  /** The files around the workflows, as they are now. */
  get project(): Project {
    return this.currentProject;
  }

  get openUris(): string[] {
    return [...this.tracked.keys()];
  }

  isOpen(path: string): boolean {
    return this.trackedAt(path) !== undefined;
  }

  /** An open document, checked as it is now. It may be no workflow. */
  async document(uri: string): Promise<OpenDocument | undefined> {
    return this.tracked.get(uri)?.check(() => this.currentProject, this.folders[0]);
  }

  /** As `document`, for a workflow or a configuration only. */
  async workflow(uri: string): Promise<OpenDocument | undefined> {
    const document = await this.document(uri);
    return document?.analysis.format ? document : undefined;
  }

  onFilesChanged(listener: (paths: readonly string[]) => void): void {
    this.fileListeners.push(listener);
  }

  /** Files were saved, created or deleted. */
  filesChanged(uris: readonly string[], areDeleted = false): void {
    const paths = uris.flatMap((uri) => pathOf(uri) ?? []);
    this.currentProject = this.newProject();
    for (const path of paths) {
      for (const document of this.tracked.values()) {
        document.outdate(path, 'dependsOn');
        if (document.path === undefined || document.isDeleted === areDeleted || !isWithin(path, document.path))
          continue;
        document.isDeleted = areDeleted;
        document.isPending = true;
      }
      if (areDeleted) for (const uri of this.published) if (isWithin(path, pathOf(uri) ?? '')) this.clear(uri);
    }
    this.schedule();
    for (const listener of this.fileListeners) listener(paths);
  }

  publish(uri: string, diagnostics: Diagnostic[], version?: number): void {
    this.published.add(uri);
    void this.connection.sendDiagnostics({ uri, version, diagnostics });
  }

  /** A file that never had diagnostics is not spoken of at all. */
  clear(uri: string, version?: number): void {
    if (this.published.delete(uri)) void this.connection.sendDiagnostics({ uri, version, diagnostics: [] });
  }

  private changed(text: TextDocument): void {
    let document = this.tracked.get(text.uri);
    if (document?.text !== text) {
      if (!CHECKED_SCHEMES.includes(URI.parse(text.uri).scheme)) return;
      this.tracked.set(text.uri, (document = new TrackedDocument(text, pathOf(text.uri))));
      // Without a file watcher, opening a file is the moment to notice what has changed on disk.
      this.currentProject = this.newProject();
    }
    document.isPending = true;
    document.isDeleted = false;
    this.bufferChanged(document);
    this.schedule();
  }

  private closed(uri: string): void {
    const document = this.tracked.get(uri);
    this.tracked.delete(uri);
    this.clear(uri);
    if (document) this.bufferChanged(document);
    this.schedule();
  }

  /** An unsaved configuration or `$ref` target counts at once. */
  private bufferChanged(changed: TrackedDocument): void {
    const { path } = changed;
    if (path === undefined) return;
    const outdated = [...this.tracked.values()].filter(
      (document) => document !== changed && document.outdate(path, 'reads'),
    );
    if (outdated.length > 0) this.currentProject = this.newProject();
  }

  private schedule(): void {
    this.changes++;
    if (this.isPublishing) return;
    this.isPublishing = true;
    void this.publishPending();
  }

  private async publishPending(): Promise<void> {
    for (let document = await this.nextPending(); document; document = await this.nextPending()) {
      document.isPending = false;
      try {
        await this.publishDocument(document);
      } catch (error) {
        this.connection.console.error(
          `Checking ${document.text.uri} failed: ${error instanceof Error ? (error.stack ?? '') : String(error)}`,
        );
      }
    }
  }

  /** Waits only for the messages that have already arrived, so that a burst of edits is checked once. */
  private async nextPending(): Promise<TrackedDocument | undefined> {
    await this.drainMessages();
    const document = [...this.tracked.values()].find(({ isPending }) => isPending);
    this.isPublishing = document !== undefined;
    return document;
  }

  private async drainMessages(): Promise<void> {
    for (let quiet = 0, seen = this.changes; quiet < QUIET_TURNS; seen = this.changes) {
      await nextTurn();
      quiet = seen === this.changes ? quiet + 1 : 0;
    }
  }

  private async publishDocument(document: TrackedDocument): Promise<void> {
    const { uri } = document.text;
    const checked = document.isDeleted ? undefined : await this.workflow(uri);
    const { version } = document.text;
    const diagnostics = checked?.analysis.diagnoses.map((diagnosis) => diagnosticOf(diagnosis, uri, checked.text));
    // An edit may have come in during the check, and then this version is stale.
    await this.drainMessages();
    if (document.isPending || this.tracked.get(uri) !== document) return;
    if (diagnostics) this.publish(uri, diagnostics, version);
    else this.clear(uri, version);
  }

  private trackedAt(path: string): TrackedDocument | undefined {
    return [...this.tracked.values()].find((document) => document.path === path && !document.isDeleted);
  }

  private newProject(): Project {
    return new Project({ buffer: (path) => this.trackedAt(path)?.text.getText() });
  }
}
