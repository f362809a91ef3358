export interface GateMessage {
  readonly title: string;
}

export interface GateAction {
  readonly kind: 'gate';
}
