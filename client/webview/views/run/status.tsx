import type { JSX } from 'preact';
import type { StepStatus } from '../../../../server/src/lsp/protocol/run-view';
import { Badge, type Tone } from '../../components';

type Status = StepStatus | 'interrupted';

const TONES: Readonly<Record<Status, Tone>> = {
  pending: 'neutral',
  skipped: 'neutral',
  cancelled: 'neutral',
  running: 'info',
  blocked: 'warning',
  interrupted: 'warning',
  completed: 'success',
  failed: 'error',
};

export function StatusBadge({ status }: { status: Status }): JSX.Element {
  return <Badge tone={TONES[status]}>{status}</Badge>;
}

export function localTime(iso: string): string {
  return new Date(iso).toLocaleString();
}
