import { posix } from 'node:path';
import { commands, Disposable, EventEmitter, TabInputTextDiff, Uri, ViewColumn, window, workspace } from 'vscode';

/** The language server ignores this scheme, so a preview has no diagnostics. */
const SCHEME = 'flowvet-refine';

/** The two read-only sides of each session's diff editor. */
export class Previews implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changes = new EventEmitter<Uri>();
  private readonly registration = workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: (uri) => this.texts.get(uri.query) ?? '',
  });

  update(session: string, file: Uri, texts: { before: string; after: string }): void {
    for (const side of ['before', 'after'] as const) {
      const uri = sideOf(session, file, side);
      this.texts.set(uri.query, texts[side]);
      this.changes.fire(uri);
    }
  }

  async open(session: string, file: Uri): Promise<void> {
    const title = `${posix.basename(file.path)} (proposed)`;
    const options = { viewColumn: ViewColumn.One, preserveFocus: true, preview: false };
    const sides = [sideOf(session, file, 'before'), sideOf(session, file, 'after')];
    await commands.executeCommand('vscode.diff', ...sides, title, options);
  }

  async close(session: string): Promise<void> {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    const own = tabs.filter(
      ({ input }) => input instanceof TabInputTextDiff && input.modified.query.startsWith(session),
    );
    await window.tabGroups.close(own);
    for (const key of this.texts.keys()) if (key.startsWith(session)) this.texts.delete(key);
  }

  dispose(): void {
    Disposable.from(this.registration, this.changes).dispose();
  }
}

function sideOf(session: string, file: Uri, side: 'before' | 'after'): Uri {
  return Uri.from({ scheme: SCHEME, path: file.path, query: `${session}-${side}` });
}
