import { type Fields, fieldsOf, isFields, textAt, textsAt } from '../loose-data';
import { type Evidence, FILE_CHECKS, type FileCheck } from './criterion';

const PATH_KEYS = ['file', 'files', 'path', 'paths', 'file_path', 'target', 'output'];
const TEXT_KEYS = ['contains', 'text', 'content', 'expected', 'pattern'];

const LONGEST_SENTENCE = 2000;
const QUOTED = /(?<!\w)(?:"[^"]+"|'[^']+'|`[^`]+`|“[^“”]+”)/g;
const FILE_NAME = /^[\p{L}\d_./-]*[\p{L}\d_]\.[a-z]\w*$/iu;
/** Prose that a file's presence, or a text's, would not bear out. */
const ABSENCE = /\b(no|not|never|without|removed?|deleted?|gone|instead|replaced?)\b|n't\b/i;
const PLAIN_CHECK = /^(?:the )?(?:file )?\S+ (?:(exists)|contains (?:"[^"]+"|'[^']+'|`[^`]+`))\.?$/i;

/**
 * The evidence that a criterion names, in its keys or its prose.
 * @param outputs What its task promised, for an `output_exists` that names no file.
 */
export function evidenceOf(text: string, written: Fields, outputs: readonly string[] = []): Evidence[] {
  const fields = { ...fieldsOf(written.evidence), ...fieldsOf(written.verification), ...written };
  const checks = FILE_CHECKS.flatMap((kind) => {
    const own = fields[kind];
    if (own === undefined) return methodOf(text, fields) === kind ? [fileCheck(kind, text, fields, outputs)] : [];
    return [fileCheck(kind, text, { ...fields, ...(isFields(own) ? own : shorthand(kind, own, fields)) }, outputs)];
  });
  return [
    ...textsAt(fields, ['test', 'tests']).map((name) => ({ kind: 'test', name }) as const),
    ...textsAt(fields, ['command', 'commands']).map((line) => ({ kind: 'command', line }) as const),
    ...checks,
  ];
}

function methodOf(text: string, fields: Fields): string | undefined {
  const stated = textAt(fields, 'verification_method', 'method', 'verification');
  if (stated !== undefined) return stated.toLowerCase();
  if ('file' in fields && 'contains' in fields) return 'file_contains';
  const plain = PLAIN_CHECK.exec(text);
  if (!plain || namedIn(text).paths.length === 0) return undefined;
  return plain[1] ? 'file_exists' : 'file_contains';
}

/** `file_exists: PATH`, or `file_contains: TEXT` beside a `file`. */
function shorthand(kind: FileCheck['kind'], value: unknown, fields: Fields): Fields {
  return kind === 'file_contains' && textsAt(fields, TEXT_KEYS).length === 0 ? { contains: value } : { file: value };
}

function fileCheck(kind: FileCheck['kind'], text: string, fields: Fields, outputs: readonly string[]): FileCheck {
  const prose = namedIn(text);
  return {
    kind,
    paths: firstGiven(textsAt(fields, PATH_KEYS), prose.paths, kind === 'output_exists' ? outputs : []),
    texts: firstGiven(textsAt(fields, TEXT_KEYS), prose.texts),
    isPattern: fields.pattern !== undefined,
  };
}

function firstGiven(...lists: readonly (readonly string[])[]): readonly string[] {
  return lists.find((list) => list.length > 0) ?? [];
}

function namedIn(prose: string): Pick<FileCheck, 'paths' | 'texts'> {
  const unquoted = prose.replace(QUOTED, ' ');
  if (prose.length > LONGEST_SENTENCE || ABSENCE.test(unquoted)) return { paths: [], texts: [] };
  const quotes = [...prose.matchAll(QUOTED)].map(([quote]) => quote.slice(1, -1));
  const isPath = (word: string): boolean => word.length < 300 && FILE_NAME.test(word) && !/^(e\.g|i\.e)$/.test(word);
  const paths = firstGiven(unquoted.split(/[\s,;:()]+|\.(?=\s|$)/).filter(isPath), quotes.filter(isPath).slice(0, 1));
  return { paths, texts: quotes.filter((quote) => !paths.includes(quote)) };
}
