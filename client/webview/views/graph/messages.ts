export interface GraphMessage {
  readonly title: string;
}

export interface GraphAction {
  readonly kind: 'graph';
}
