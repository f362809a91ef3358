export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** `x` and `y` are the centre. */
export interface Box extends Point, Extent {}

/** Builds path data, with numbers rounded so that the output stays short. */
export function path(commands: TemplateStringsArray, ...values: number[]): string {
  return String.raw(commands, ...values.map(round));
}

export function round(value: number): number {
  return Math.round(value * 10) / 10;
}
