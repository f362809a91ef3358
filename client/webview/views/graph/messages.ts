import type { DiagramResult } from '../../../../server/src/lsp/protocol/diagram';

export interface GraphMessage {
  readonly uri: string;
  /** The last graph that the file gave, if it has given one. */
  readonly graph: DiagramResult | undefined;
  /** The file's present text gives none. */
  readonly isStale: boolean;
}

export type GraphAction =
  { readonly kind: 'openNode'; readonly id: string } | { readonly kind: 'pickWorkflow'; readonly workflow: number };
