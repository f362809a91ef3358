import * as z from 'zod';
import { jsonIn } from '../base/json';
import { once } from '../base/once';
import { fromCanonical, toCanonical } from '../meaning/canonical';
import { UserError } from '../workflow/user-error';
import { fingerprintOf, type Subject } from './fingerprint';
import { DECISIONS, type HistoryEntry } from './types';

const VERSION = 1;

/** One decision, as it is stored. Lines count from 1. */
export interface ApprovalRecord extends HistoryEntry {
  readonly triggers: readonly { kind: string; reason: string; line: number }[];
  readonly findings: readonly { rule: string; severity: string; message: string; line: number }[];
  /** Only an approval holds it, so that later versions can be compared with what was approved. */
  readonly meaning?: Subject | undefined;
}

const schema = once(() => {
  const [text, line] = [z.string(), z.int()];
  return z.object({
    version: z.literal(VERSION),
    decision: z.enum(DECISIONS),
    by: text.min(1),
    at: z.iso.datetime(),
    reason: text,
    fingerprint: text.regex(/^[0-9a-f]{64}$/),
    triggers: z.array(z.object({ kind: text, reason: text, line })),
    findings: z.array(z.object({ rule: text, severity: text, message: text, line })),
    meaning: z
      .object({
        format: text,
        suppressions: z.array(z.object({ rule: text, covers: text, reason: text })),
        value: z.unknown(),
        misread: z.array(text).optional(),
      })
      .optional(),
  });
});

export function printRecord({ meaning, ...record }: ApprovalRecord): string {
  return `${JSON.stringify({ version: VERSION, ...record, meaning: meaning && toCanonical(meaning) }, null, 2)}\n`;
}

/** What it throws continues the record's name. */
export function parseRecord(text: string): ApprovalRecord {
  const json = jsonIn(text);
  if (json === undefined) throw damaged('it is not JSON');
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? VERSION;
  if (version > VERSION) throw new UserError(`was written by a newer Flowvet (format ${version}). Upgrade to read it`);
  const { data, error } = schema().safeParse(json);
  if (!data) throw damaged(`\`${error.issues[0]?.path.join('.') || 'version'}\` is missing or wrong`);
  if (data.decision !== 'approved') return { ...data, meaning: undefined };

  const meaning = data.meaning && { ...data.meaning, value: fromCanonical(data.meaning.value) };
  if (!meaning || fingerprintOf(meaning) !== data.fingerprint)
    throw damaged('its meaning does not match its fingerprint');
  return { ...data, meaning };
}

export const damaged = (why: string): UserError => new UserError(`is damaged: ${why}`);
