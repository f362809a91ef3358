export interface Debounced {
  readonly schedule: () => void;
  readonly dispose: () => void;
}

/** Runs `work` once `schedule` has not been called for a while. */
export function debounce(delayMs: number, work: () => unknown): Debounced {
  let timer: NodeJS.Timeout | undefined;
  return {
    schedule: () => {
      clearTimeout(timer);
      timer = setTimeout(work, delayMs);
    },
    dispose: () => clearTimeout(timer),
  };
}
