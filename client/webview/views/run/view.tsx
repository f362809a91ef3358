import './view.css';
import type { JSX } from 'preact';
import type { ViewProps } from '../../protocol';

export function RunView({ message }: ViewProps<'run'>): JSX.Element {
  return <h1>{message.title}</h1>;
}
