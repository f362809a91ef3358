import { onTestFinished } from 'vitest';
import { startFlowvet } from './command';
import { LanguageClient } from './language-client';

/** The built server in a process of its own, initialised, and stopped when the test ends. */
export async function startServer(folders: string[] = [], capabilities: object = {}): Promise<LanguageClient> {
  const client = new LanguageClient(startFlowvet(['lsp', '--stdio']));
  onTestFinished(() => client.stop());
  await client.initialize(folders, capabilities);
  return client;
}
