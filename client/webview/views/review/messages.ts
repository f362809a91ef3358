import type { Decision, DrawnReview } from '../../../../server/src/lsp/protocol/review';

export interface ReviewMessage {
  readonly uri: string;
  readonly name: string;
  /** `null` once the file is gone, or is no workflow. */
  readonly review: DrawnReview | null;
  /** The meaning has changed under the reader, who must take up the new version before deciding. */
  readonly hasChanged: boolean;
  readonly isDeciding: boolean;
}

export type ReviewAction =
  | { readonly kind: 'decide'; readonly decision: Decision; readonly reason: string; readonly reviewed: string }
  | { readonly kind: 'takeUp'; readonly fingerprint: string }
  | { readonly kind: 'refine'; readonly request: string };
