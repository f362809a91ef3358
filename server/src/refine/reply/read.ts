import { entryOf, isMapping, sameValue } from '../../meaning/canonical';
import { resolvePyYaml } from '../../syntax/scalars';
import type { Finding } from '../../workflow/finding';
import { type Edit, editsTowards } from '../merge/edit';
import { mendSyntax } from '../merge/mend-syntax';
import { isItemList, startsWith } from '../places';
import type { Prompt } from '../prompt/prompt';
import type { Vault } from '../prompt/vault';
import type { Version } from '../version';
import { overlay } from './overlay';
import { isWhole } from './whole';

/** What a reply asks for. */
export interface Reading {
  /** The author's text, with its syntax mended if that was the task. */
  readonly base: Version;
  readonly edits: readonly Edit[];
  /** Only its syntax was taken, so it cannot have carried out a request. */
  readonly isLinesOnly?: boolean;
}

interface Block {
  readonly source: Version;
  readonly value: unknown;
}

/** How models say that they left the rest out. */
const ELISION = /^ *#.*(?:\.\.\.|…|unchanged|rest of)/gim;
const BARE_ELLIPSIS = /^ *\.\.\. *$/gm;

/** Nothing, when no block holds a workflow or a part of one. */
export function readReply(
  current: Version,
  texts: readonly string[],
  prompt: Prompt,
  vault: Vault,
): Reading | undefined {
  const usable = texts.filter((text) => vault.knowsAllIn(text));
  const restored = usable.map((text) => vault.restore(text));
  const base = prompt.given[0]?.layer === 'syntax' ? mended(current, restored, prompt.given) : current;
  // Lines that were shown alone have no place in the value.
  const isLinesOnly = !base.parses || (base !== current && !prompt.showsEverything);
  if (isLinesOnly) return usable.length > 0 ? { base, edits: [], isLinesOnly } : undefined;

  const blocks = usable.flatMap((text): Block[] => {
    const written = current.with(vault.restoreBare(text));
    const source = written.isReadable ? written : current.with(written.text.replace(BARE_ELLIPSIS, '# ...'));
    const holdsData = isMapping(source.value) || isItemList(source.value);
    return source.isReadable && holdsData
      ? [{ source, value: unwrapped(vault.restoreValue(source.value), base.value) }]
      : [];
  });
  const elides = ({ text }: Version): boolean =>
    (text.match(ELISION) ?? []).some((line) => !current.text.includes(line.trim()));
  const wholes = blocks.filter(
    ({ source, value }) => !elides(source) && isWhole(base.value, value, prompt.showsEverything),
  );
  // A reply may quote the file as it was, before or after the new one.
  const whole = wholes.findLast(({ value }) => !sameValue(value, base.value)) ?? wholes.at(-1);
  const last = whole ?? blocks.at(-1);
  if (!last) return base === current ? undefined : { base, edits: [], isLinesOnly: true };

  const faults = base.findings.map(({ at }) => base.pathOf(at));
  const asked = prompt.given.map(({ at }) => current.pathOf(at));
  const layOver = (workflow: unknown, { value }: Block): unknown => overlay(workflow, value, faults, asked);
  const news = blocks.filter((block) => !sameValue(layOver(base.value, block), base.value));
  const value = whole?.value ?? news.reduce(layOver, base.value);
  const isMeant = (edit: Edit): boolean =>
    edit.kind !== 'changed' ||
    ![isReflowed, isUnquoted, isRounded].some((isSlip) => isSlip(edit.before, edit.after)) ||
    faults.some((fault) => startsWith(fault, edit.path));
  return { base, edits: editsTowards(base, value, last.source).filter(isMeant) };
}

/** A model that answers in JSON may put the file under a key of its own, beside its explanation. */
function unwrapped(reply: unknown, workflow: unknown): unknown {
  if (!isMapping(reply) || Object.keys(reply).some((key) => entryOf(workflow, key) !== undefined)) return reply;
  return Object.values(reply).find((inner) => isMapping(inner) && isWhole(workflow, inner, false)) ?? reply;
}

function mended(current: Version, texts: readonly string[], given: readonly Finding[]): Version {
  const versions = texts.map((text) => mendSyntax(current, text, given));
  return versions.findLast(({ parses }) => parses) ?? versions.at(-1) ?? current;
}

/** Models rewrap text, and turn one style of scalar into another, without meaning to change it. */
function isReflowed(before: unknown, after: unknown): boolean {
  const words = (text: string): string => text.trim().replace(/\s+/g, ' ');
  return typeof before === 'string' && typeof after === 'string' && words(before) === words(after);
}

/** To some engines `yes` is a boolean, which a model that drops the quotes does not know. */
function isUnquoted(before: unknown, after: unknown): boolean {
  return typeof before === 'string' && typeof after === 'boolean' && resolvePyYaml(before) === after;
}

/** A long integer may come back as a floating-point number holds it, or prints it. */
function isRounded(before: unknown, after: unknown): boolean {
  if (typeof before !== 'bigint') return false;
  const rounded = Number(before);
  return String(after) === String(rounded) || (Number.isFinite(rounded) && after === BigInt(rounded));
}
