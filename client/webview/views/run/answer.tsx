import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ACTION_TITLES } from '../../../../server/src/lsp/protocol/run-view';
import { Button } from '../../components';
import type { ViewProps } from '../../protocol';
import { localTime } from './status';
import { Condition } from './steps';

/** What the run waits for, if anything, and the buttons that answer it. */
export function Answer({ message: { run, folder, busy }, post }: ViewProps<'run'>): JSX.Element {
  const [reason, setReason] = useState('');
  const { block } = run;
  const buttons = (
    <div class="row">
      {run.actions.map((action, index) => (
        <Button
          primary={index === 0 && action !== 'cancel'}
          disabled={busy}
          onClick={() => post({ kind: 'answer', action, reason })}
        >
          {ACTION_TITLES[action]}
        </Button>
      ))}
    </div>
  );
  if (!block) return buttons;

  const step = run.steps.find(({ id }) => id === block.step);
  return (
    <section class="run-block" aria-label="Waiting for a person">
      <h2>Blocked at {step?.name ?? block.step}</h2>
      <p>{block.message}</p>
      {step?.condition ? (
        <Condition step={step} />
      ) : (
        step?.error !== block.message && <p class="run-error">{step?.error}</p>
      )}
      {run.note && <p class="muted">{run.note}</p>}
      {block.expiresAt && <p class="muted">The run fails if nobody answers by {localTime(block.expiresAt)}.</p>}
      {folder && (
        <input
          type="text"
          aria-label="Reason"
          placeholder="Reason, for the record"
          value={reason}
          onInput={({ currentTarget }) => setReason(currentTarget.value)}
        />
      )}
      {buttons}
    </section>
  );
}
