import { stripVTControlCharacters } from 'node:util';
import { UserError } from '../../workflow/user-error';
import type { Criterion } from './criterion';
import { evidenceOf } from './evidence';

const BOX = /^[\s>]*(?:(?:[-*+•]|\d+[.)])\s*)?\[\s?[^\s\d\]]?\uFE0F?\s?\]\s+(\S.*)/u;
const PLAIN_ITEM = /^(?:[-*+•]|\d+[.)])\s+(\S.*)/;
const CRITERIA_TITLE = /^[\W\d]*((acceptance|success) )?criteria\W*$/i;
/** Below a title for criteria, a part with such a title holds none. */
const ASIDES = [
  'notes?|background|context|references|(open )?questions|risks|assumptions',
  'out.of.scope|non.goals|implementation (notes|plan|steps)',
];
const ASIDE_TITLE = new RegExp(String.raw`^[\W\d]*(${ASIDES.join('|')})\W*$`, 'i');
/** A line such as "**Notes:**" or "Notes:" titles a list too, below every heading. */
const LABEL = /^(\*\*.+\*\*:?|\p{L}[\p{L} ]*:)\s*$/u;
const LABEL_DEPTH = 7;
const KEY = '(test|command|file_exists|file_contains|output_exists|file|contains)';
const DETAIL = new RegExp(String.raw`^\s+(?:[-*+]\s+)?${KEY}:\s*(\S.*)`, 'i');
const TRAILING_DETAIL = new RegExp(String.raw`^(.+) \(${KEY}: (.+)\)$`, 'i');
const LONGEST_WITH_DETAIL = 2000;
const CONTINUATION = /^\s+(?![-*+]\s)\S/;
const FENCE = /^\s*(?:```|~~~)(?:(markdown|md)\s*$)?/;

interface Title {
  readonly depth: number;
  readonly line: string;
}

interface Item {
  text: string;
  readonly line: number;
  readonly fields: Record<string, string[]>;
}

/**
 * Each box is a criterion, and so is each plain item under a heading such as "Acceptance criteria".
 * A tick is its writer's own word, and changes nothing.
 */
export function criteriaInMarkdown(text: string, name: string): Criterion[] {
  const items: Item[] = [];
  let open: Item | undefined;
  let titles: Title[] = [];
  let above = '';
  for (const [number, line] of proseLines(text, name)) {
    const depth = /^#+/.exec(line)?.[0].length ?? (LABEL.test(line) ? LABEL_DEPTH : undefined);
    if (depth !== undefined) titles = [...titles.filter((title) => title.depth < depth), { depth, line }];
    else if (/^\S/.test(line) && !BOX.test(line) && !PLAIN_ITEM.test(line)) {
      const followsList = open !== undefined && above.trim() === '';
      titles = titles.filter((title) => outlastsProse(title, followsList));
    }
    above = line;
    const claim = (BOX.exec(line) ?? (listsCriteria(titles) ? PLAIN_ITEM.exec(line) : null))?.[1];
    if (claim !== undefined) items.push((open = { text: claim.trim(), line: number, fields: {} }));
    else if (/^\S/.test(line)) open = undefined;
    else if (open) extend(open, line);
  }
  return items.map(asCriterion);
}

/** A label titles only its own list. Prose may introduce a list of criteria, but "Note:" titles the prose itself. */
function outlastsProse({ depth, line }: Title, followsList: boolean): boolean {
  return depth < LABEL_DEPTH || (CRITERIA_TITLE.test(line) && !followsList);
}

/** Of the titles above a line, the innermost that says either way decides. */
function listsCriteria(titles: readonly Title[]): boolean {
  const telling = titles.findLast(({ line }) => CRITERIA_TITLE.test(line) || ASIDE_TITLE.test(line));
  return telling !== undefined && CRITERIA_TITLE.test(telling.line);
}

/** The lines outside code and comments, numbered from 1. A fence marked as Markdown only wraps a pasted plan. */
function* proseLines(text: string, name: string): Generator<[number, string]> {
  const lines = stripVTControlCharacters(text)
    .replaceAll('\u00A0', ' ')
    .split(/\r\n?|\n/);
  let fence: 'code' | 'markdown' | undefined;
  let inComment = false;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('<<<<<<< ')) {
      throw new UserError(`${name}:${index + 1}: The file holds the markers of a git merge conflict.`);
    }
    if (inComment || (fence !== 'code' && line.trimStart().startsWith('<!--'))) {
      inComment = !line.includes('-->');
      continue;
    }
    const marker = FENCE.exec(line);
    if (marker && fence) fence = undefined;
    else if (marker) fence = marker[1] ? 'markdown' : 'code';
    else if (fence !== 'code') yield [index + 1, line];
  }
  if (fence === 'code' || inComment) {
    throw new UserError(`${name}: A ${inComment ? 'comment' : 'code fence'} is never closed, and may hide criteria.`);
  }
}

function asCriterion(item: Item): Criterion {
  const trailing = item.text.length < LONGEST_WITH_DETAIL ? TRAILING_DETAIL.exec(item.text) : null;
  const [, claim = item.text, key, value] = trailing ?? [];
  if (key && value) addDetail(item, key, value);
  return { text: claim, line: item.line, evidence: evidenceOf(claim, item.fields), critical: false };
}

function extend(item: Item, line: string): void {
  const [, key, value] = DETAIL.exec(line) ?? [];
  if (key && value) addDetail(item, key, value);
  else if (CONTINUATION.test(line)) item.text += ` ${line.trim()}`;
}

function addDetail(item: Item, key: string, value: string): void {
  (item.fields[key.toLowerCase()] ??= []).push(value.trim().replace(/^(?:`([^`]*)`|"([^"]*)"|“(.*)”)$/, '$1$2$3'));
}
