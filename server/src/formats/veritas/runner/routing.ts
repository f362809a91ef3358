import { DEFAULT_REROUTES, type Escalation, type OnFail } from './definition';

const AGENT_PREFIX = 'agent:';

/** What has been tried for a failing step. */
export interface Tried {
  readonly retries: number;
  readonly reroutes: number;
  readonly fallbackAgent?: string;
}

export type Route =
  | { readonly to: 'retry'; readonly delayMs: number }
  | { readonly to: 'step' | 'agent'; readonly id: string }
  | { readonly to: 'human'; readonly message: string | undefined }
  | { readonly to: 'skip' | 'failure' };

/** Where a failure goes: `retry`, then `retry_step`, then another agent, then `on_exhausted` or `escalate_to`. */
export function routeFailure(policy: OnFail | undefined, tried: Tried): Route {
  if (!policy) return { to: 'failure' };
  if (tried.retries < (policy.retry ?? 0)) return { to: 'retry', delayMs: policy.retry_delay_ms ?? 0 };
  if (policy.retry_step !== undefined && tried.reroutes < (policy.max_reroutes ?? DEFAULT_REROUTES)) {
    return { to: 'step', id: policy.retry_step };
  }
  const own = escalate(policy);
  const exhausted = escalate({
    escalate_to: policy.on_exhausted?.escalate_to,
    escalate_message: policy.on_exhausted?.escalate_message ?? policy.escalate_message,
  });
  const routes = own?.to === 'agent' ? [own, exhausted] : [exhausted, own];
  const untried = routes.find((route) => route && (route.to !== 'agent' || tried.fallbackAgent === undefined));
  return untried ?? { to: 'failure' };
}

export function escalate({ escalate_to: target, escalate_message: message }: Escalation = {}): Route | undefined {
  if (target === 'human') return { to: 'human', message };
  if (target === 'skip') return { to: 'skip' };
  return target?.startsWith(AGENT_PREFIX) ? { to: 'agent', id: target.slice(AGENT_PREFIX.length).trim() } : undefined;
}
