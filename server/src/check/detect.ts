import { FORMAT_NAMES, formatNamed, FORMATS } from '../formats';
import { CORE } from '../syntax/dialect';
import { SyntaxDocument } from '../syntax/document';
import { Fields } from '../syntax/fields';
import { startOf } from '../syntax/tree';
import type { Facts } from '../workflow/facts';
import type { Format } from '../workflow/format';
import { nearestSpelling } from '../workflow/spelling';
import { directiveComments, formatNameIn } from './directives';

/** Whether a text is worth parsing at all. */
export function mayBeWorkflow(text: string, { format, configuredFormat }: Facts): boolean {
  return (
    (format ?? configuredFormat) !== undefined ||
    FORMATS.some((known) => known.mayBe(text)) ||
    formatNameIn(text) !== undefined
  );
}

export function formatOf(document: SyntaxDocument, facts: Facts): Format | undefined {
  const { text, isRefused } = document;
  const comments = isRefused ? [text] : directiveComments(document).map((comment) => comment.text);
  const directed = comments.map(formatNameIn).find((name) => name !== undefined);
  const chosen = formatNamed(facts.format) ?? formatNamed(directed) ?? formatNamed(facts.configuredFormat);
  if (chosen) return chosen;
  const isBroken = document.problems.some(({ parses, doubt }) => !parses && doubt !== 'none');
  return (
    detected(document) ??
    formatOfLaterDocument(document) ??
    (isBroken ? FORMATS.find((format) => format.resembles(text)) : undefined) ??
    formatNamed(directed && nearestSpelling(directed, FORMAT_NAMES)?.word)
  );
}

/** The format of a workflow that stands only after the file's first document, as it does below front matter. */
export function formatOfLaterDocument(document: SyntaxDocument): Format | undefined {
  const second = document.problems.find(({ kind }) => kind === 'second-document');
  if (!second || detected(document)) return undefined;
  for (const text of document.text.slice(startOf(second.at)).split(/(?<=\n)(?=---\s)/)) {
    const format = FORMATS.some((known) => known.mayBe(text)) && detected(new SyntaxDocument(text));
    if (format) return format;
  }
  return undefined;
}

function detected(document: SyntaxDocument): Format | undefined {
  // Merges stay unfollowed here, since a refused file's could expand without bound.
  const root = new Fields(document.root, CORE);
  return FORMATS.find((format) => format.detect(root));
}

/** Whether the text may be of a format that takes names from Python. It is known before any facts are. */
export function mayReadPython(text: string, chosenFormat?: string): boolean {
  const chosen = formatNamed(chosenFormat ?? formatNameIn(text));
  return chosen ? chosen.readsPython === true : FORMATS.some((format) => format.readsPython && format.mayBe(text));
}
