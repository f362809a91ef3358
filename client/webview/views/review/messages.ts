export interface ReviewMessage {
  readonly title: string;
}

export interface ReviewAction {
  readonly kind: 'review';
}
