import type { JSX } from 'preact';
import type { Range } from 'vscode-languageserver';
import type { FindingSeverity } from '../../../server/src/diagram/types';
import { Badge } from './badge';
import { Message } from './message';
import { SourceLink } from './source-link';

export interface ListedFinding {
  readonly rule: string;
  readonly severity: FindingSeverity;
  readonly message: string;
  readonly range?: Range;
}

interface FindingsListProps {
  readonly findings: readonly ListedFinding[];
  /** The file that the ranges are in. Without it there are no links. */
  readonly uri?: string;
}

export function FindingsList({ findings, uri }: FindingsListProps): JSX.Element {
  if (findings.length === 0) return <p class="muted">No findings.</p>;
  return (
    <ul class="findings">
      {findings.map(({ rule, severity, message, range }) => (
        <li>
          <SeverityBadge severity={severity} />
          <span>
            <Message text={message} /> <span class="muted">{rule}</span>{' '}
            {uri && range && <SourceLink uri={uri} range={range} />}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function SeverityBadge({ severity }: { severity: FindingSeverity }): JSX.Element {
  return <Badge tone={severity === 'critical' ? 'error' : severity}>{severity}</Badge>;
}
