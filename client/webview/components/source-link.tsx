import type { ComponentChildren, JSX } from 'preact';
import { sendToExtension } from '../extension';
import type { SourcePlace } from '../protocol';

interface SourceLinkProps extends SourcePlace {
  /** Defaults to the line's number. */
  readonly children?: ComponentChildren;
}

/** Opens a file at a range. The shell handles it, so a view needs no action of its own. */
export function SourceLink({ uri, range, children }: SourceLinkProps): JSX.Element {
  const open = (): void => sendToExtension({ kind: 'openSource', place: { uri, range } });
  return (
    <button type="button" role="link" class="source-link" onClick={open}>
      {children ?? `line ${(range?.start.line ?? 0) + 1}`}
    </button>
  );
}
