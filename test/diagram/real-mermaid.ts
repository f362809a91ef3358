import { JSDOM } from 'jsdom';

export interface Flowchart {
  nodes: { id: string; text: string; type: string }[];
  edges: { start: string; end: string; text: string; stroke: string }[];
  groups: { nodes: string[] }[];
}

let loading: ReturnType<typeof load> | undefined;

async function load() {
  // Mermaid looks for a DOM as it loads.
  const { window } = new JSDOM();
  Object.assign(globalThis, { window, document: window.document });
  const { default: mermaid } = await import('mermaid');
  mermaid.initialize({ startOnLoad: false });
  return mermaid;
}

/** What Mermaid itself reads from a text. Rejects when it cannot. */
export async function parseMermaid(text: string): Promise<Flowchart> {
  const mermaid = await (loading ??= load());
  await mermaid.parse(text);
  const db: any = (await mermaid.mermaidAPI.getDiagramFromText(text)).db;
  return {
    nodes: [...db.getVertices().values()].map((node) => ({ ...node, text: shown(node.text) })),
    edges: db.getEdges().map((edge: any) => ({ ...edge, text: shown(edge.text) })),
    groups: db.getSubGraphs(),
  };
}

/** Mermaid holds a character code between marks of its own until it renders. */
function shown(text: string) {
  return text.replaceAll('<br>', '\n').replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCharCode(Number(code)));
}
