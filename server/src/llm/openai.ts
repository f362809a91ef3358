import OpenAI from 'openai';
import * as z from 'zod';
import { parseBody, peekBody } from './body';
import { clientOptions, MAX_REPLY_TOKENS, type Send } from './endpoint';
import type { Reply } from './model';

const Content = z.object({ content: z.string().nullish() }).nullish();

/** A whole completion or one chunk of it, with only what every compatible server sends. */
const Piece = z.object({
  choices: z.array(z.object({ message: Content, delta: Content, finish_reason: z.string().nullish() })).nullish(),
  usage: z
    .object({
      total_tokens: z.number().nullish(),
      prompt_tokens: z.number().default(0),
      completion_tokens: z.number().default(0),
    })
    .nullish(),
});
type Piece = z.infer<typeof Piece>;

const Completion = Piece.refine(({ choices }) => choices?.[0]?.message != null);

export const send: Send = async (endpoint, prompt, { signal, maxTokens = Infinity }) => {
  const { data: chunks, response } = await new OpenAI(clientOptions(endpoint)).chat.completions
    .create(
      {
        model: endpoint.model,
        messages: [{ role: 'user', content: prompt }],
        stream: true,
        stream_options: { include_usage: true },
        // A small local model refuses a limit larger than its context, so only a limit that binds is sent.
        ...(maxTokens < MAX_REPLY_TOKENS && { max_completion_tokens: maxTokens }),
      },
      { signal },
    )
    .withResponse();

  const body = await peekBody(response, signal);
  if (body.kind === 'broken-off') return { text: '', cutOff: true };
  if (body.kind === 'plain') return assemble([parseBody(Completion, body.text)], true);
  const pieces: Piece[] = [];
  for await (const chunk of chunks) pieces.push(parseBody(Piece, chunk));
  return assemble(pieces, /^data: ?\[DONE\]/m.test(body.text));
};

function assemble(pieces: readonly Piece[], closed: boolean): Reply {
  const choices = pieces.flatMap((piece) => piece.choices?.[0] ?? []);
  const ending = choices.findLast((choice) => choice.finish_reason)?.finish_reason;
  const usage = pieces.findLast((piece) => piece.usage)?.usage;
  return {
    text: choices.map((choice) => (choice.delta ?? choice.message)?.content ?? '').join(''),
    cutOff: ending ? ending === 'length' || ending === 'content_filter' : !closed,
    tokens: usage ? (usage.total_tokens ?? usage.prompt_tokens + usage.completion_tokens) : undefined,
  };
}
