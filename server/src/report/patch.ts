import { relative } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { BOM } from '../base/text';
import type { DecodedText } from '../host/encoding';
import { withSlashes } from '../project/paths';
import { inert } from './terminal-text';

/** A unified diff that `git apply` takes. It keeps the file's line ends and byte order mark, and is otherwise inert. */
export function printPatch(
  path: string,
  { text: before, encoding }: Omit<DecodedText, 'lossy'>,
  after: string,
): string {
  if (before === after) return '';
  const mark = encoding === 'utf-8-bom' ? BOM : '';
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const name = withSlashes(relative('.', path));
  const patch = createTwoFilesPatch(
    `a/${name}`,
    `b/${name}`,
    mark + before,
    mark + after,
    undefined,
    undefined,
    options,
  );
  return patch.split('\r\n').map(inert).join('\r\n');
}
