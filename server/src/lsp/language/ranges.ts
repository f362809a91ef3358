import type { Range } from 'vscode-languageserver';
import type { Extent } from '../../features/model';
import type { OpenDocument } from '../open-document';

export function rangeIn({ text }: OpenDocument, { start, end }: Extent): Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}
