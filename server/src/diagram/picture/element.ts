/** An SVG element as data. The command line prints it and a panel renders it, so both show one picture. */
export interface SvgElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | number>>;
  /** A string is always text. */
  readonly children: readonly (SvgElement | string)[];
}

type Child = SvgElement | string | false | undefined;

export function element(tag: string, attributes: SvgElement['attributes'], ...children: Child[]): SvgElement {
  return { tag, attributes, children: children.filter((child) => child !== false && child !== undefined) };
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}
