import Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import { parseBody, peekBody } from './body';
import { clientOptions, MAX_REPLY_TOKENS, type Send } from './endpoint';
import type { Reply } from './model';

const CUT_SHORT = new Set(['max_tokens', 'model_context_window_exceeded', 'refusal']);

const Usage = z.object({ input_tokens: z.number().nullish(), output_tokens: z.number().nullish() }).nullish();
const Part = z.object({ text: z.string().nullish(), stop_reason: z.string().nullish() });

const Message = z.object({ content: z.array(Part), stop_reason: z.string().nullish(), usage: Usage });
const Event = z.object({
  type: z.string().optional(),
  message: z.object({ usage: Usage }).optional(),
  content_block: Part.optional(),
  delta: Part.optional(),
  usage: Usage,
});
type Event = z.infer<typeof Event>;

export const send: Send = async (endpoint, prompt, { signal, maxTokens = Infinity }) => {
  // The SDK adds the version itself, but people paste addresses that have it.
  const baseUrl = endpoint.baseUrl.replace(/\/v1\/?$/, '');
  // The SDK sends the key as a bearer token. Other servers of this protocol may know only the older header.
  const headers = new URL(baseUrl).hostname === 'api.anthropic.com' ? {} : { 'x-api-key': endpoint.apiKey };
  const { data: stream, response } = await new Anthropic(clientOptions({ ...endpoint, baseUrl })).messages
    .create(
      {
        model: endpoint.model,
        messages: [{ role: 'user', content: prompt }],
        max_tokens: Math.min(maxTokens, MAX_REPLY_TOKENS),
        stream: true,
      },
      { signal, headers },
    )
    .withResponse();

  const body = await peekBody(response, signal);
  if (body.kind === 'broken-off') return { text: '', cutOff: true };
  if (body.kind === 'plain') return assemble(asEvents(parseBody(Message, body.text)));
  const events: Event[] = [];
  for await (const event of stream) events.push(parseBody(Event, event));
  return assemble(events);
};

function asEvents({ content, stop_reason, usage }: z.infer<typeof Message>): Event[] {
  return [
    ...content.map((block) => ({ content_block: block })),
    { type: 'message_stop', delta: { stop_reason }, usage },
  ];
}

function assemble(events: readonly Event[]): Reply {
  const ending = events.findLast((event) => event.delta?.stop_reason)?.delta?.stop_reason;
  const usages = events.flatMap((event) => event.usage ?? event.message?.usage ?? []);
  const count = (kind: 'input_tokens' | 'output_tokens'): number =>
    usages.findLast((usage) => usage[kind])?.[kind] ?? 0;
  return {
    text: events.map((event) => (event.delta ?? event.content_block)?.text ?? '').join(''),
    cutOff: ending ? CUT_SHORT.has(ending) : !events.some((event) => event.type === 'message_stop'),
    tokens: usages.length > 0 ? count('input_tokens') + count('output_tokens') : undefined,
  };
}
