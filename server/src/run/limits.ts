/** Set when a run starts, and kept until a later command gives others. */
export interface Limits {
  /** How many sub-steps run at once. */
  readonly concurrency: number;
  readonly gateTimeoutHours: number;
}

export const DEFAULT_LIMITS: Limits = { concurrency: 4, gateTimeoutHours: 24 };

export function withLimits(base: Limits, given: Partial<Limits> = {}): Limits {
  const { concurrency = base.concurrency, gateTimeoutHours = base.gateTimeoutHours } = given;
  return { concurrency, gateTimeoutHours };
}
