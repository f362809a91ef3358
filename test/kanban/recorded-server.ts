import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export interface Answer {
  method: string;
  path: string;
  status: number;
  headers: Record<string, string>;
  body: any;
}

const file = join(import.meta.dirname, 'fixtures/recorded.json');
export const recorded: Record<string, Answer> = JSON.parse(readFileSync(file, 'utf8')).answers;

export const FAILED_RUN: string = recorded['start-run'].body.data.id;
/** Blocked by `on_fail`, as every released server blocks. */
export const BLOCKED_RUN: string = recorded['get-run-blocked-by-on-fail'].body.data.id;
/** Blocked with `_gateBlock`. */
export const GATED_RUN: string = recorded['get-run-blocked-at-gate'].body.data.id;

/**
 * A loopback server that gives these answers, each to its own method and path. Answers to one route are given in
 * order, and the last repeats. Any other route gets the HTML 404.
 */
export async function recordedServer(...script: (string | Answer)[]) {
  const answers = script.map((answer) => (typeof answer === 'string' ? recorded[answer] : answer));
  const requests: { method?: string; path?: string; key?: string; body: unknown }[] = [];
  const server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const sent = await text(request);
    requests.push({ method, path, key: headers.authorization, body: sent ? JSON.parse(sent) : undefined });
    const [answer = recorded['404-documented-route-not-mounted'], next] = answers.filter(
      (candidate) => candidate.method === method && candidate.path === path,
    );
    if (next) answers.splice(answers.indexOf(answer), 1);
    response.writeHead(answer.status, answer.headers);
    response.end(typeof answer.body === 'string' ? answer.body : JSON.stringify(answer.body));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    posts: () => requests.filter(({ method }) => method === 'POST'),
    close: () => void server.close().closeAllConnections(),
  };
}
