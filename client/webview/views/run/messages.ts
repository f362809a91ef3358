import type { RunAction as Answer } from '../../../../server/src/lsp/protocol/run-view';
import type { ShownRun } from '../../../../server/src/lsp/protocol/runs';

export interface RunMessage extends ShownRun {
  /** An answer is on its way to the run. */
  readonly busy: boolean;
  /** Why what is shown may be out of date. */
  readonly problem?: string;
}

export type RunAction =
  | { readonly kind: 'answer'; readonly action: Answer; readonly reason: string }
  | { readonly kind: 'reveal'; readonly step: string };
