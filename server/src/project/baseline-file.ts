import { join, relative } from 'node:path';
import * as z from 'zod';
import { jsonIn } from '../base/json';
import { once } from '../base/once';
import { readTextIfPresent, writeAtomically } from '../host/files';
import { UserError } from '../workflow/user-error';
import { withSlashes } from './paths';

const VERSION = 1;
const schema = once(() => z.object({ version: z.literal(VERSION), files: z.record(z.string(), z.array(z.string())) }));

/** The findings that a project has accepted for now: for each file, one identity a finding. */
export class Baseline {
  readonly path: string;

  private constructor(
    private readonly root: string,
    private readonly files: ReadonlyMap<string, readonly string[]>,
  ) {
    this.path = baselinePath(root);
  }

  static read(root: string): Baseline {
    const path = baselinePath(root);
    const text = readTextIfPresent(path)?.text;
    return new Baseline(root, new Map(text === undefined ? [] : Object.entries(parse(text, path))));
  }

  acceptedIn(file: string): readonly string[] | undefined {
    return this.files.get(this.keyOf(file));
  }

  /** Replaces what is recorded for these files. Other files keep their records for as long as they exist. */
  async write(checked: ReadonlyMap<string, readonly string[]>, exists: (path: string) => boolean): Promise<void> {
    const files = new Map([...this.files].filter(([name]) => exists(join(this.root, name))));
    for (const [file, identities] of checked) files.set(this.keyOf(file), identities.toSorted());
    const records = [...files].filter(([, identities]) => identities.length > 0).sort(([a], [b]) => (a < b ? -1 : 1));
    await writeAtomically(
      this.path,
      `${JSON.stringify({ version: VERSION, files: Object.fromEntries(records) }, null, 2)}\n`,
    );
  }

  private keyOf(file: string): string {
    return withSlashes(relative(this.root, file));
  }
}

export const baselinePath = (root: string): string => join(root, '.flowvet', 'baseline.json');

function parse(text: string, path: string): Record<string, string[]> {
  const damaged = new UserError(`${path} is damaged. Restore it, or delete it and run flowvet check --write-baseline.`);
  const value = jsonIn(text);
  const version = z.object({ version: z.number() }).safeParse(value).data?.version ?? VERSION;
  if (version > VERSION)
    throw new UserError(`${path} was written by a newer Flowvet (format ${version}). Upgrade to read it.`);
  const { data } = schema().safeParse(value);
  if (!data) throw damaged;
  return data.files;
}
