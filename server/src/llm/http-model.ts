import { setTimeout as sleep } from 'node:timers/promises';
import { timerMs } from '../host/timers';
import type { Endpoint, ModelSettings, Provider, Send } from './endpoint';
import { explain, ModelError, retryDelayMs, withoutKey } from './failure';
import type { CallOptions, Model, Reply } from './model';

const MAX_RETRIES = 3;

const PROTOCOLS: Readonly<Record<Provider, { home: string; load: () => Promise<{ send: Send }> }>> = {
  openai: { home: 'https://api.openai.com/v1', load: () => import('./openai') },
  anthropic: { home: 'https://api.anthropic.com', load: () => import('./anthropic') },
};

/** A model behind a server. Bad settings throw here and a failed call rejects, both with a `ModelError`. */
export function httpModel(settings: ModelSettings): Model {
  const endpoint = endpointOf(settings);
  return {
    async complete(prompt, options) {
      const { send } = await PROTOCOLS[endpoint.provider].load();
      const reply = await withRetries(endpoint, options, (signal) => send(endpoint, prompt, { ...options, signal }));
      // A key such as "lm-studio" may be a word of the author's, which the reply must give back as it is.
      const isAuthors = withoutKey(prompt, endpoint) !== prompt;
      return isAuthors ? reply : { ...reply, text: withoutKey(reply.text, endpoint) };
    },
  };
}

function endpointOf(settings: ModelSettings): Endpoint {
  const { provider, labels } = settings;
  const apiKey = settings.apiKey?.trim() || undefined;
  if (apiKey !== undefined && /[^\x20-\x7E]/.test(apiKey)) {
    throw new ModelError(`The key holds a line break or another stray character. Give it again with ${labels.apiKey}.`);
  }
  if (!settings.baseUrl) {
    if (apiKey !== undefined) return { ...settings, apiKey, baseUrl: PROTOCOLS[provider].home };
    throw new ModelError(
      `The provider ${provider} needs a key. Give one with ${labels.apiKey}, or name a local server with ${labels.baseUrl}.`,
    );
  }
  const url = URL.canParse(settings.baseUrl) ? new URL(settings.baseUrl) : undefined;
  // The address is quoted in errors, so it may not be a place for secrets.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new ModelError(
      `${labels.baseUrl} must be an http or https address with no password or query, such as http://localhost:11434/v1.`,
    );
  }
  return { ...settings, apiKey, baseUrl: settings.baseUrl };
}

async function withRetries(
  endpoint: Endpoint,
  { signal: cancelled }: CallOptions,
  attemptOnce: (signal: AbortSignal) => Promise<Reply>,
): Promise<Reply> {
  const timeoutMs = timerMs(endpoint.timeoutSeconds);
  const deadline = Date.now() + timeoutMs;
  const timedOut = AbortSignal.timeout(timeoutMs);
  const signal = cancelled ? AbortSignal.any([cancelled, timedOut]) : timedOut;

  for (let attempt = 0; ; attempt++) {
    try {
      return await attemptOnce(signal);
    } catch (error) {
      cancelled?.throwIfAborted();
      if (timedOut.aborted) {
        const { model, timeoutSeconds, labels } = endpoint;
        throw new ModelError(
          `The model "${model}" timed out after ${timeoutSeconds} s. Raise ${labels.timeout}, or use a faster model.`,
        );
      }
      const delay = attempt < MAX_RETRIES ? retryDelayMs(error, attempt) : undefined;
      if (delay === undefined || Date.now() + delay >= deadline) throw explain(error, endpoint);
      await sleep(delay, undefined, { signal: cancelled });
    }
  }
}
