import type * as z from 'zod';

/** A server answered with success, but not in its protocol. */
export class ProtocolError extends Error {}

export type Body = { readonly kind: 'events' | 'plain'; readonly text: string } | { readonly kind: 'broken-off' };

/** Looks at a copy of the body: some servers answer in one piece when asked to stream, and some mislabel a stream. */
export async function peekBody(response: Response, signal: AbortSignal | undefined): Promise<Body> {
  try {
    const text = await response.clone().text();
    return { kind: /^(data|event):/m.test(text) ? 'events' : 'plain', text };
  } catch {
    signal?.throwIfAborted();
    return { kind: 'broken-off' };
  }
}

export function parseBody<T>(schema: z.ZodType<T>, body: unknown): T {
  try {
    return schema.parse(typeof body === 'string' ? JSON.parse(body) : body);
  } catch {
    throw new ProtocolError(typeof body === 'string' ? body : JSON.stringify(body));
  }
}
