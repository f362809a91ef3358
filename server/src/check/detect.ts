import { FORMAT_NAMES, formatNamed, FORMATS } from '../formats';
import { CORE } from '../syntax/dialect';
import type { SyntaxDocument } from '../syntax/document';
import { Fields } from '../syntax/fields';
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
  // Merges stay unfollowed here, since a refused file's could expand without bound.
  const root = new Fields(document.root, CORE);
  const isBroken = document.problems.some(({ parses, doubt }) => !parses && doubt !== 'none');
  return (
    FORMATS.find((format) => format.detect(root)) ??
    (isBroken ? FORMATS.find((format) => format.resembles(text)) : undefined) ??
    formatNamed(directed && nearestSpelling(directed, FORMAT_NAMES)?.word)
  );
}

/** Whether the text may be of a format that takes names from Python. It is known before any facts are. */
export function mayReadPython(text: string, chosenFormat?: string): boolean {
  const chosen = formatNamed(chosenFormat ?? formatNameIn(text));
  return chosen ? chosen.readsPython === true : FORMATS.some((format) => format.readsPython && format.mayBe(text));
}
