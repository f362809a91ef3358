import { workspace } from 'vscode';
import { type LanguageClient, Trace } from 'vscode-languageclient/node';

/** For a request that holds a key, since a verbose trace prints every message. */
export async function untraced(client: LanguageClient, send: () => Promise<unknown>): Promise<void> {
  await client.setTrace(Trace.Off);
  try {
    await send();
  } finally {
    await client.setTrace(Trace.fromString(workspace.getConfiguration('flowvet').get('trace.server', 'off')));
  }
}
