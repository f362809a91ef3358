import './view.css';
import type { JSX } from 'preact';
import type { ViewProps } from '../../protocol';

export function GraphView({ message }: ViewProps<'graph'>): JSX.Element {
  return <h1>{message.title}</h1>;
}
