import type { ButtonHTMLAttributes, JSX } from 'preact';

interface ButtonProps extends ButtonHTMLAttributes {
  /** The one action that the view expects. */
  readonly primary?: boolean;
}

export function Button({ primary = false, ...attributes }: ButtonProps): JSX.Element {
  return <button type="button" class={primary ? 'button button-primary' : 'button'} {...attributes} />;
}
