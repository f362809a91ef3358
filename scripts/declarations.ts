import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import ts from 'typescript';

/** The entry file spells out every public type, so its own declarations are the package's. */
export async function writeDeclarations(): Promise<void> {
  const root = join(import.meta.dirname, '..');
  const { outputText } = ts.transpileDeclaration(await readFile(join(root, 'server/src/index.ts'), 'utf8'), {});
  await writeFile(join(root, 'dist/index.d.ts'), outputText);
}
