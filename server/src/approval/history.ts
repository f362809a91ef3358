import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { FileError } from '../host/file-error';
import { readText, writeAtomically } from '../host/files';
import { withSlashes } from '../project/paths';
import { messageOf, UserError } from '../workflow/user-error';
import { hasRecords, type RecordFolder } from './folder';
import { type ApprovalRecord, damaged, parseRecord, printRecord } from './record';

export interface History {
  /** The oldest first. */
  readonly records: readonly ApprovalRecord[];
  /** How many of them come before one that cannot be read, which may have overruled them. */
  readonly inDoubt: number;
  readonly problems: readonly string[];
}

/** Names sort into the order of the decisions. Within one millisecond, an approval comes first and so loses. */
const NAME = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d\.\d{3})Z-([a-z]+)-[0-9a-f]+\.json$/;

export function readHistory(folder: RecordFolder): History {
  const records: ApprovalRecord[] = [];
  const problems: string[] = [];
  let inDoubt = 0;
  let names: string[];
  try {
    names = namesIn(folder);
  } catch (error) {
    return { records, inDoubt, problems: [messageOf(error)] };
  }
  for (const name of names) {
    const path = join(folder.path, name);
    try {
      records.push(readRecord(path, name));
    } catch (error) {
      const isWorded = error instanceof UserError && !(error instanceof FileError);
      const fault = isWorded ? error.message : `is damaged: ${messageOf(error).replace(/\.$/, '')}`;
      problems.push(`${withSlashes(relative(folder.root, path))} ${fault}. It does not count as an approval.`);
      if (timeIn(name) !== undefined) inDoubt = records.length;
    }
  }
  return { records, inDoubt, problems };
}

/** Each record is a new file, so neither two processes nor two branches ever write to the same one. Returns its path. */
export async function addRecord(folder: RecordFolder, record: ApprovalRecord): Promise<string> {
  // A decision follows those that it has seen, even if this machine's clock is behind.
  const time = namesIn(folder).reduce(
    (latest, name) => Math.max(latest, (timeIn(name) ?? 0) + 1),
    Date.parse(record.at),
  );
  const stamp = new Date(time).toISOString().replace(/[-:]/g, '');
  const path = join(folder.path, `${stamp}-${record.decision}-${randomBytes(4).toString('hex')}.json`);
  await writeAtomically(path, printRecord(record));
  return path;
}

/** A write that is under way, or was cut short, has another ending. */
function namesIn(folder: RecordFolder): string[] {
  try {
    const names = hasRecords(folder) ? readdirSync(folder.path) : [];
    return names.filter((name) => name.endsWith('.json')).sort();
  } catch (error) {
    throw new FileError('read', folder.path, error);
  }
}

function readRecord(path: string, name: string): ApprovalRecord {
  if (!statSync(path).isFile()) throw damaged('it is not a file');
  const record = parseRecord(readText(path).text);
  if (timeIn(name) === undefined || NAME.exec(name)?.[7] !== record.decision)
    throw damaged('its name does not give its time and its decision');
  return record;
}

function timeIn(name: string): number | undefined {
  const time = NAME.test(name) ? Date.parse(name.replace(NAME, '$1-$2-$3T$4:$5:$6Z')) : NaN;
  return Number.isNaN(time) ? undefined : time;
}
