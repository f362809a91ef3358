import './view.css';
import type { JSX } from 'preact';
import type { ViewProps } from '../../protocol';

export function RefineView({ message }: ViewProps<'refine'>): JSX.Element {
  return <h1>{message.title}</h1>;
}
