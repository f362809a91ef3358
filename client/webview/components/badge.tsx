import type { ComponentChildren, JSX } from 'preact';

export type Tone = 'neutral' | 'success' | 'info' | 'warning' | 'error';

/** A short state. Its text carries the meaning, and the colour only repeats it. */
export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge badge-${tone}`}>{children}</span>;
}
