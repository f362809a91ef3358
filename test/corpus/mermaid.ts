import { drawFile } from '../../server/src/cli/graph/draw';
import { parseMermaid } from '../diagram/real-mermaid';

/** Rejects unless real Mermaid parses what `flowvet graph` prints for a file, and finds nodes in it. */
export async function checkMermaid(path: string, format?: string): Promise<void> {
  const { nodes } = await parseMermaid(await drawFile(path, { format: 'mermaid', as: format }));
  if (nodes.length === 0) throw new Error(`Mermaid found no node in the graph of ${path}.`);
}
