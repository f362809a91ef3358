import type { Fields } from '../../../syntax/fields';

export const OPENCLAW = 'openclaw';
export const CODEX = 'codex-sdk';
export const PROVIDERS = [OPENCLAW, CODEX];

/** The loader takes an agent for a Codex agent by this alone, whatever its provider. */
export function mentionsCodex(agent: Fields): boolean {
  return ['provider', 'id', 'name', 'role', 'command'].some((key) => /codex/i.test(agent.string(key) ?? ''));
}

export function providerOf(agent: Fields): string {
  const written = agent.string('provider')?.trim() ?? '';
  if (written !== '') return written;
  return mentionsCodex(agent) ? CODEX : OPENCLAW;
}
