import { LONGEST_TIMER_MS } from '../host/timers';
import type { CallOptions, Reply } from './model';

export const PROVIDERS = ['openai', 'anthropic'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const DEFAULT_TIMEOUT_SECONDS = 120;
/** More than this is refused by some models, and no reply that Flowvet asks for needs it. */
export const MAX_REPLY_TOKENS = 8192;

export interface ModelSettings {
  readonly provider: Provider;
  readonly model: string;
  /** Without it, the provider's own address. */
  readonly baseUrl?: string;
  readonly apiKey?: string;
  /** For one call, its retries included. */
  readonly timeoutSeconds: number;
  /** What the user calls each setting, such as `--base-url`, so that an error can name its cure. */
  readonly labels: Readonly<Record<'model' | 'baseUrl' | 'apiKey' | 'timeout', string>>;
}

export interface Endpoint extends ModelSettings {
  readonly baseUrl: string;
}

/** One attempt at one call, in one protocol. */
export type Send = (endpoint: Endpoint, prompt: string, options: CallOptions) => Promise<Reply>;

/** What both SDKs are told. Their own retries cannot all be aborted, and their logs would mix with our output. */
export function clientOptions({ baseUrl, apiKey }: Endpoint): ClientOptions {
  return {
    baseURL: baseUrl,
    // Given no key, an SDK refuses to start or looks for other credentials.
    apiKey: apiKey ?? 'none',
    defaultHeaders: apiKey === undefined ? { authorization: null, 'x-api-key': null } : {},
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    logLevel: 'off',
  };
}

interface ClientOptions {
  readonly baseURL: string;
  readonly apiKey: string;
  readonly defaultHeaders: Record<string, null>;
  readonly maxRetries: number;
  readonly timeout: number;
  readonly logLevel: 'off';
}
