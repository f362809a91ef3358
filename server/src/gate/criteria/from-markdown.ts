import { stripVTControlCharacters } from 'node:util';
import { UserError } from '../../workflow/user-error';
import type { Criterion } from './criterion';
import { evidenceOf } from './evidence';

const ITEM = /^[\s>]*(?:(?:[-*+•]|\d+[.)])\s*)?\[\s?[^\s\d\]]?\uFE0F?\s?\]\s+(\S.*)/u;
const PLAIN_ITEM = /^(?:[-*+•]|\d+[.)])\s+(\S.*)/;
const CRITERIA_HEADING = /^#+\W*((acceptance|success) )?criteria\W*$/i;
const KEY = '(test|command|file_exists|file_contains|output_exists|file|contains)';
const DETAIL = new RegExp(String.raw`^\s+(?:[-*+]\s+)?${KEY}:\s*(\S.*)`, 'i');
const TRAILING_DETAIL = new RegExp(String.raw`^(.+) \(${KEY}: (.+)\)$`, 'i');
const CONTINUATION = /^\s+(?![-*+]\s)\S/;
const FENCE = /^\s*(?:```|~~~)(?:(markdown|md)\s*$)?/;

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
  let underCriteria = false;
  let fence: 'code' | 'markdown' | undefined;
  for (const [index, line] of stripVTControlCharacters(text)
    .split(/\r\n?|\n/)
    .entries()) {
    if (line.startsWith('<<<<<<< '))
      throw new UserError(`${name}:${index + 1}: The file holds the markers of a git merge conflict.`);
    const marker = FENCE.exec(line);
    if (marker) fence = fence ? undefined : marker[1] ? 'markdown' : 'code';
    if (marker || fence === 'code') continue;
    if (line.startsWith('#')) underCriteria = CRITERIA_HEADING.test(line);
    const claim = (ITEM.exec(line) ?? (underCriteria ? PLAIN_ITEM.exec(line) : null))?.[1];
    if (claim !== undefined) items.push((open = { text: claim.trim(), line: index + 1, fields: {} }));
    else if (/^\S/.test(line)) open = undefined;
    else if (open) extend(open, line);
  }
  if (fence === 'code') throw new UserError(`${name}: A code fence is never closed, and may hide criteria.`);
  return items.map((item) => {
    const [, claim = item.text, key, value] = (item.text.length < 2000 ? TRAILING_DETAIL.exec(item.text) : null) ?? [];
    if (key && value) addDetail(item, key, value);
    return { text: claim, line: item.line, evidence: evidenceOf(claim, item.fields), critical: false };
  });
}

function extend(item: Item, line: string): void {
  const [, key, value] = DETAIL.exec(line) ?? [];
  if (key && value) addDetail(item, key, value);
  else if (CONTINUATION.test(line)) item.text += ` ${line.trim()}`;
}

function addDetail(item: Item, key: string, value: string): void {
  (item.fields[key.toLowerCase()] ??= []).push(value.trim().replace(/^(?:`([^`]*)`|"([^"]*)"|“(.*)”)$/, '$1$2$3'));
}
