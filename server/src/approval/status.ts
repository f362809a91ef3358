import type { OpenWorkflow } from '../project/open-workflow';
import type { Project } from '../project/project';
import { describeTrigger, triggersOf } from './triggers';

export type ApprovalState = 'none' | 'approved' | 'rejected' | 'stale';

/** As `flowvet check --format json` prints it. */
export interface ApprovalStatus {
  readonly required: boolean;
  readonly reasons: readonly string[];
  readonly status: ApprovalState;
  /** The records that are damaged, or of a newer format. */
  readonly problems: readonly string[];
}

export function approvalOf({ analysis }: OpenWorkflow, project: Project): Promise<ApprovalStatus> {
  void project;
  const reasons = triggersOf(analysis).map(describeTrigger);
  return Promise.resolve({ required: reasons.length > 0, reasons, status: 'none', problems: [] });
}

export const isSatisfied = ({ required, status }: ApprovalStatus): boolean => !required || status === 'approved';
