import type { VeritasRule } from '../model';
import { codexCommand } from './loading/codex-command';
import { duplicateName } from './loading/duplicate-name';
import { mergeKeyIgnored } from './loading/merge-key-ignored';
import { missingId } from './loading/missing-id';
import { unknownAgent } from './loading/unknown-agent';

export const VERITAS_RULES: readonly VeritasRule[] = [
  mergeKeyIgnored,
  missingId,
  duplicateName,
  unknownAgent,
  codexCommand,
];
