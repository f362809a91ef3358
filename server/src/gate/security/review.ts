import { type Fields, fieldsOf, isFields, lineNumber, textAt, textOf, textsAt } from '../loose-data';
import { shortLines } from '../text';
import { type SecurityEntry, type SecurityReport, severityNamed } from './entry';

const OPEN =
  /^\W*(pending|in.(progress|review)|incomplete|not.(started|completed?|approved)|todo|draft|blocked|rejected|fail(ed)?|changes.requested)(?![a-z])/i;
const SETTLED = /^(resolved|fixed|closed|remediated|mitigated|false.positive)$/i;
const GROUP_KEY = /^(critical|high)(_(severity_)?(issues|findings|vulnerabilities|count))?(_found)?$/i;
const NOTHING =
  /^\W*(none|0|false|n\/a|nothing|no( (critical|high)[- \w]*| issues| findings)?)( found| identified)?\W*$/i;

/** A review has no schema: an entry is a map with a `severity`, or whatever a key such as `critical` holds. */
export function readReviewData(value: unknown): SecurityReport {
  const top = fieldsOf(value);
  const parts = [top, ...Object.values(top).map(fieldsOf)];
  const states = parts.flatMap((part) => textsAt(part, ['status', 'result', 'verdict', 'review_status']));
  const unfinished = parts.some((part) => part.completed === false) ? 'not completed' : undefined;
  return { entries: entriesIn(value), open: states.find((state) => OPEN.test(state)) ?? unfinished };
}

function entriesIn(value: unknown): SecurityEntry[] {
  if (Array.isArray(value)) return value.flatMap(entriesIn);
  if (!isFields(value)) return [];
  const inner = Object.entries(value).flatMap(([key, child]) => {
    const severity = GROUP_KEY.exec(key)?.[1];
    return severity === undefined ? entriesIn(child) : grouped(severity, key, child);
  });
  const severity = textAt(value, 'severity', 'level', 'risk', 'risk_level');
  return severity === undefined ? inner : [...entry(severity, value), ...inner];
}

function grouped(severity: string, key: string, held: unknown): SecurityEntry[] {
  if (Array.isArray(held)) return held.flatMap((item) => entry(severity, isFields(item) ? item : { title: item }));
  const stated = textOf(isFields(held) ? held.count : held);
  return stated === undefined || NOTHING.test(stated) ? [] : entry(severity, { title: `${key}: ${stated}` });
}

function entry(severity: string, fields: Fields): SecurityEntry[] {
  const title = textAt(fields, 'title', 'issue', 'description', 'summary', 'name', 'type', 'id') ?? 'unnamed finding';
  if (NOTHING.test(title) || fields.resolved === true || SETTLED.test(textAt(fields, 'status') ?? '')) return [];
  return [{ severity: severityNamed(severity), title, file: textAt(fields, 'file'), line: lineNumber(fields.line) }];
}

const LABELLED =
  /severity\W+(critical|high)\b|[[(|]\s*(critical|high)\s*[\])|]|^[\W\d]*(critical|high)(?: issues| findings)?\s*[:–—-]\s/i;
const GROUP_HEADING = /^#+\W*(critical|high)(?: \w+){0,2}\s*$/i;

/** In Markdown, an entry is a line labelled with its severity, or an item under such a heading. */
export function readReviewText(text: string): SecurityReport {
  const entries: SecurityEntry[] = [];
  let open: string | undefined;
  let group: { severity: string; depth: number } | undefined;
  for (const line of shortLines(text.replaceAll('**', ''))) {
    const state = /^\W*(?:status|result|verdict):\s*(.+)/i.exec(line)?.[1]?.trim();
    if (state !== undefined && OPEN.test(state)) open = state;
    const depth = /^#+/.exec(line)?.[0].length;
    if (group && depth !== undefined && depth <= group.depth) group = undefined;
    const label = LABELLED.exec(line);
    const severity = label?.slice(1).find(Boolean) ?? (/^(#+|[-*+]|\d+\.) /.test(line) ? group?.severity : undefined);
    const heading = GROUP_HEADING.exec(line)?.[1];
    if (heading !== undefined && depth !== undefined) group = { severity: heading, depth };

    const rest = label ? line.slice(label.index + label[0].length) : line;
    if (severity === undefined || NOTHING.test(rest) || /[([|]\s*(resolved|fixed)\s*[)\]|]/i.test(line)) continue;
    entries.push({ severity: severityNamed(severity), title: line.replace(/^[\s#*+|-]+/, '').trim() });
  }
  return { entries, open };
}
