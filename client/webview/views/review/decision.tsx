import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Decision, Review } from '../../../../server/src/lsp/protocol/review';
import { Button } from '../../components';
import type { ReviewAction } from './messages';

interface DecisionProps {
  readonly review: Review;
  readonly hasChanged: boolean;
  readonly isDeciding: boolean;
  readonly post: (action: ReviewAction) => void;
}

export function DecisionBar({ review, hasChanged, isDeciding, post }: DecisionProps): JSX.Element {
  const { fingerprint, status, basis, triggers, history } = review;
  const [reason, setReason] = useState('');
  // The reason stays until it is on record, so that a refused decision loses nothing.
  useEffect(() => setReason((typed) => (typed.trim() === history[0]?.reason ? '' : typed)), [history.length]);

  if (hasChanged) {
    return (
      <footer class="review-decision row" role="status">
        <span>The workflow changed while this review was open. The page now shows the new version.</span>
        <Button primary onClick={() => post({ kind: 'takeUp', fingerprint })}>
          Review This Version
        </Button>
      </footer>
    );
  }
  const decide = (decision: Decision) => () => post({ kind: 'decide', decision, reason, reviewed: fingerprint });
  return (
    <footer class="review-decision">
      <textarea
        aria-label="Reason"
        placeholder="Reason (a rejection needs one)"
        rows={2}
        value={reason}
        onInput={({ currentTarget }) => setReason(currentTarget.value)}
      />
      <div class="row">
        <Button primary disabled={isDeciding} onClick={decide('approved')}>
          Approve
        </Button>
        <Button disabled={isDeciding || reason.trim() === ''} onClick={decide('rejected')}>
          Reject
        </Button>
        {triggers.length === 0 && (
          <Button disabled={isDeciding} onClick={decide('requested')}>
            Ask for a Review
          </Button>
        )}
        {status === 'rejected' && basis && (
          <Button onClick={() => post({ kind: 'refine', request: basis.reason })}>
            Refine with the Rejection’s Reason
          </Button>
        )}
      </div>
    </footer>
  );
}
