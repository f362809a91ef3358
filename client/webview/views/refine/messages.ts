import type { Preview, Proposal, RoundView } from '../../../../server/src/lsp/protocol/refine';

/** The loop is running until there is a proposal or a failure. */
export interface RefineMessage {
  readonly task: 'refine' | 'new';
  readonly file: string;
  readonly model: string;
  readonly request?: string;
  readonly rounds: readonly RoundView[];
  readonly proposal?: Proposal;
  readonly ticked: readonly number[];
  readonly preview?: Preview;
  readonly failure?: string;
}

export type RefineAction =
  | { readonly kind: 'tick'; readonly ticked: readonly number[] }
  | { readonly kind: 'cancel' | 'showDiff' | 'apply' | 'discard' | 'selectModel' | 'review' };
