import { asList, type Fields, fieldsOf, isFields, textOf } from '../loose-data';
import { type Evidence, FILE_CHECKS } from './criterion';
import { namesAbsence } from './prose';

export const TEST_KEYS = ['test', 'tests'];
export const COMMAND_KEYS = ['command', 'commands'];
const PLACE_KEYS = ['file', 'files', 'path', 'paths', 'file_path'];
export const PATH_KEYS = [...PLACE_KEYS, 'target', 'output'];
export const TEXT_KEYS = ['contains', 'text', 'content', 'expected', 'pattern'];

const METHOD_KEYS = ['verification_method', 'method', 'type', 'kind'];
/** These tell about a criterion, and expect nothing. */
const RECORD_KEY = new RegExp(
  '^(criterion|description|name|title|summary|details?|notes?|comments?|rationale|reason|why|focus|line|' +
    'critical|priority|severity|required|mandatory|weight|category|area|component|tags?|labels?|phase|tier|' +
    'owner|assignee|agent|reviewer|source|refs?|references?|links?|requirement|story|task|dependencies|depends_on|' +
    'status|met|done|verified|automated|evidence|evidence_type|verification|timeout|id|.*_(id|at|by|to))$',
);
const EXPECTATION_KEY = /^(expect|assert|must|should|not_|min_|max_)|contain(?!er)|match|equal|^(threshold|pattern)$/;
const OUTCOME_KEY = /^(expect(ed|s)?_?)?(result|outcome|(exit|return)_?(code|status)?)?$/;
const SUCCESS = /^(pass(e[sd])?|success|succeeds|exit(s| code)? 0)$/i;

/**
 * The keys of a criterion that may expect more than its evidence shows. Beside named evidence that is any key that
 * is not known, since a misread expectation would pass. Elsewhere it is one that is named like an expectation.
 */
export function uncheckedKeys(text: string, fields: Fields, evidence: readonly Evidence[]): string[] {
  const kinds = new Set(evidence.map(({ kind }) => kind));
  const read = [
    ...TEST_KEYS,
    ...COMMAND_KEYS,
    ...(FILE_CHECKS.some((kind) => kinds.has(kind)) ? PATH_KEYS : PLACE_KEYS),
    ...(kinds.has('file_contains') ? TEXT_KEYS : []),
  ];
  const isUnchecked = (key: string, value: unknown): boolean => {
    const written = textOf(value) ?? '';
    // Prose with an unquoted `: ` arrives as a key and a value, and is the criterion itself.
    const isProse = text.startsWith(`${key}: `) && (kinds.size === 0 || /\s|^\p{Lu}/u.test(key));
    if (value === null || written === text || isProse) return false;
    if (isSuccess(key, written) || FILE_CHECKS.some((kind) => kind === key)) return false;
    if (kinds.size === 0) return EXPECTATION_KEY.test(key);
    if (METHOD_KEYS.includes(key)) return !/\s/.test(written) && namesAbsence(written);
    if (read.includes(key)) return asList(value).some(isFields);
    return EXPECTATION_KEY.test(key) || !RECORD_KEY.test(key.toLowerCase());
  };
  const entries = [fields, ...FILE_CHECKS.map((kind) => fieldsOf(fields[kind]))].flatMap((map) => Object.entries(map));
  return entries.filter(([key, value]) => isUnchecked(key, value)).map(([key]) => key);
}

/** `exit_code: 0` and `expected: pass` ask for what is checked anyway. */
function isSuccess(key: string, value: string): boolean {
  return OUTCOME_KEY.test(key) && (SUCCESS.test(value) || (value === '0' && /exit|code/.test(key)));
}
