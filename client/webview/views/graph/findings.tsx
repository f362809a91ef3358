import type { JSX } from 'preact';
import type { DiagramFinding } from '../../../../server/src/lsp/protocol/diagram';
import { Message, SeverityBadge, SourceLink } from '../../components';

interface FindingsProps {
  readonly uri: string;
  readonly findings: readonly DiagramFinding[];
  readonly lit: DiagramFinding | undefined;
  readonly onLight: (key: string | undefined) => void;
}

/** Stays the same while edits elsewhere move the finding. */
export function keyOf({ rule, message, path }: DiagramFinding): string {
  return JSON.stringify([rule, message, path]);
}

export function Findings({ uri, findings, lit, onLight }: FindingsProps): JSX.Element {
  return (
    <details class="graph-findings" open>
      <summary>Findings ({findings.length})</summary>
      <ul>
        {findings.map((finding) => (
          <li>
            <button
              type="button"
              aria-pressed={finding === lit}
              onClick={() => onLight(finding === lit ? undefined : keyOf(finding))}
            >
              <SeverityBadge severity={finding.severity} />
              <Message text={finding.message} />
            </button>
            <SourceLink uri={uri} range={finding.range} />
          </li>
        ))}
      </ul>
    </details>
  );
}
