export const ExitCode = {
  success: 0,
  /** Findings, or a run or gate that failed. */
  failure: 1,
  /** Wrong usage, an unreadable file or an unreachable service. */
  trouble: 2,
  /** Waiting for a person. */
  waiting: 3,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];
