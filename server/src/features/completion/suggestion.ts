import type { Extent } from '../model';

export interface Suggestion {
  readonly label: string;
  readonly kind: 'key' | 'value' | 'name' | 'function' | 'snippet';
  /** What replaces the word at the cursor. Its later lines are indented relative to the cursor's line. */
  readonly text: string;
  /** `text` is in the snippet syntax of the language server protocol. */
  readonly isSnippet?: boolean;
  readonly detail?: string | undefined;
  /** As a hover's. */
  readonly paragraphs?: readonly string[];
}

export interface Completion extends Extent {
  /** The likeliest first. */
  readonly suggestions: readonly Suggestion[];
}

export const escapeSnippet = (text: string): string => text.replace(/[\\$}]/g, '\\$&');
