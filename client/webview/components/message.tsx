import type { JSX } from 'preact';

/** A message, with what it quotes in backticks set as code. All of it stays text. */
export function Message({ text }: { text: string }): JSX.Element {
  return <span>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</span>;
}
