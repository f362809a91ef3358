import './view.css';
import type { JSX } from 'preact';
import type { ViewProps } from '../../protocol';

export function ReviewView({ message }: ViewProps<'review'>): JSX.Element {
  return <h1>{message.title}</h1>;
}
