import { distance } from 'fastest-levenshtein';
import { type Fields, fieldsOf, isFields, asList, textAt, textOf, textsAt } from '../loose-data';
import type { Criterion } from './criterion';
import { evidenceOf } from './evidence';

const LIST_KEYS = ['criteria', 'acceptancecriteria', 'globalacceptancecriteria', 'successcriteria'];
const OUTPUT_KEYS = ['outputs', 'outputs_expected'];

interface Task {
  readonly id?: string;
  readonly outputs: readonly string[];
}

/** The criteria of a plan or a task, wherever in it they are. */
export function criteriaInData(value: unknown): Criterion[] {
  const isCriterion = (item: unknown): boolean => typeof item === 'string' || 'criterion' in fieldsOf(item);
  return collect(Array.isArray(value) && value.some(isCriterion) ? { criteria: value } : value, { outputs: [] });
}

/** What an agent lists as it reports on its own task. Its verdict on each is no evidence, and is not read. */
export function criteriaInManifest(manifest: unknown): Criterion[] {
  const fields = fieldsOf(manifest);
  const claims = Object.values(fieldsOf(fields.completion_verification)).map(fieldsOf);
  const texts = claims.flatMap((claim) => textAt(claim, 'description', 'criterion') ?? []);
  return criteriaInList(texts, { id: textAt(fields, 'task_id', 'id'), outputs: [] });
}

function collect(value: unknown, enclosing: Task): Criterion[] {
  if (Array.isArray(value)) return value.flatMap((item) => collect(item, enclosing));
  if (!isFields(value)) return [];
  const outputs = textsAt(value, OUTPUT_KEYS);
  const task = {
    id: textAt(value, 'task_id', 'id') ?? enclosing.id,
    outputs: outputs.length > 0 ? outputs : enclosing.outputs,
  };
  return Object.entries(value).flatMap(([key, child]) => {
    if (holdsCriteria(key)) return criteriaInList(itemsOf(child), task);
    return collect(child, { ...task, id: /^task_(.+)/.exec(key)?.[1] ?? task.id });
  });
}

/** A slip in the key must not make its criteria vanish, and the work pass. */
function holdsCriteria(key: string): boolean {
  const letters = key.toLowerCase().replace(/[^a-z]/g, '');
  return letters.length < 40 && LIST_KEYS.some((known) => distance(letters, known) <= Math.floor(known.length / 7));
}

function itemsOf(list: unknown): readonly unknown[] {
  // A number only counts criteria that are written elsewhere.
  if (typeof list !== 'object') return typeof list === 'string' ? list.split(/^[ \t]*[-*] /m) : [];
  // A map groups or numbers its criteria, unless it is one itself.
  return isFields(list) && !('criterion' in list) ? Object.values(list).flat() : asList(list).flat();
}

function criteriaInList(items: readonly unknown[], task: Task): Criterion[] {
  return items.flatMap((item) => {
    const fields = fieldsOf(item);
    const text = textOf(item) ?? textAt(fields, 'criterion', 'description') ?? prose(fields);
    if (text === '') return [];
    return [{ text, evidence: evidenceOf(text, fields, task.outputs), critical: isCritical(fields), task: task.id }];
  });
}

function isCritical(fields: Fields): boolean {
  const flagged = /^(true|yes)$/i.test(textAt(fields, 'critical') ?? '');
  return flagged || /^critical$/i.test(textAt(fields, 'priority', 'severity') ?? '');
}

/** Prose with an unquoted `: ` arrives as a map. */
function prose(fields: Fields): string {
  const named =
    Object.keys(fields).length > 1 && !('file' in fields) ? textAt(fields, 'text', 'name', 'title') : undefined;
  const parts = Object.entries(fields).map(([key, value]) => `${key}: ${textOf(value) ?? JSON.stringify(value)}`);
  return named ?? parts.join(', ').replace(/ null$/, '');
}
