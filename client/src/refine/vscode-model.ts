import {
  type CancellationToken,
  CancellationTokenSource,
  type LanguageModelChat,
  LanguageModelChatMessage,
} from 'vscode';
import { messageOf } from '../../../server/src/lsp/protocol/wording';
import type { ChosenModel } from './model-setup';

type Answer = { text: string } | { failure: string };

const CURE = 'Run "Flowvet: Select Model" to choose one of VS Code\'s models, a local server, OpenAI or Anthropic.';

export async function askVsCodeModel(
  model: ChosenModel | undefined,
  prompt: string,
  cancelled: CancellationToken,
): Promise<Answer> {
  if (!model?.chat) {
    const name = model?.setup.name;
    return { failure: `${name ? `VS Code offers no model named "${name}"` : 'No model is set up'}. ${CURE}` };
  }
  const { chat, setup } = model;
  const call = new CancellationTokenSource();
  let timer: NodeJS.Timeout | undefined;
  // A provider need not notice cancellation, so neither Cancel nor the time limit relies on it.
  const givenUp = new Promise<Answer>((resolve) => {
    cancelled.onCancellationRequested(() => resolve({ failure: 'Cancelled.' }));
    const failure = `${chat.name} timed out after ${setup.timeoutSeconds} s. Raise the setting flowvet.model.timeoutSeconds.`;
    timer = setTimeout(() => resolve({ failure }), setup.timeoutSeconds * 1000);
  });
  try {
    return await Promise.race([ask(chat, prompt, call.token), givenUp]);
  } finally {
    clearTimeout(timer);
    call.cancel();
    call.dispose();
  }
}

async function ask(chat: LanguageModelChat, prompt: string, cancelled: CancellationToken): Promise<Answer> {
  const justification = 'Flowvet sends the workflow and its findings, with secrets masked, to have them repaired.';
  try {
    const response = await chat.sendRequest([LanguageModelChatMessage.User(prompt)], { justification }, cancelled);
    let text = '';
    for await (const piece of response.text) text += piece;
    return { text };
  } catch (error) {
    return { failure: `${chat.name} failed (${messageOf(error)}). ${CURE}` };
  }
}
