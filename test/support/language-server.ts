import { PassThrough } from 'node:stream';
import { onTestFinished } from 'vitest';
import { createConnection } from 'vscode-languageserver/node';
import { serve } from '../../server/src/lsp/server';
import { startFlowvet } from './command';
import { LanguageClient } from './language-client';

/** The built server in a process of its own, initialised, and stopped when the test ends. */
export async function startServer(folders: string[] = [], capabilities: object = {}): Promise<LanguageClient> {
  const client = new LanguageClient(startFlowvet(['lsp', '--stdio']));
  onTestFinished(() => client.stop());
  await client.initialize(folders, capabilities);
  return client;
}

/** The same server in this process, spoken to over the same protocol, where coverage can see it. */
export async function serveHere(folders: string[] = []): Promise<LanguageClient> {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const connection = createConnection(stdin, stdout);
  serve(connection);
  const client = new LanguageClient({ stdin, stdout, kill: () => stdin.pause() } as any);
  onTestFinished(() => client.stop());
  await client.initialize(folders);
  return client;
}
