export interface RunMessage {
  readonly title: string;
}

export interface RunAction {
  readonly kind: 'run';
}
