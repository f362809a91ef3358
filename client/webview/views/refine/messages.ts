export interface RefineMessage {
  readonly title: string;
}

export interface RefineAction {
  readonly kind: 'refine';
}
