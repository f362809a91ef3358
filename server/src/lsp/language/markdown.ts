import { type MarkupContent, MarkupKind } from 'vscode-languageserver';

/**
 * Paragraphs in which backticks enclose code. Everything outside them is escaped, so text from a file stays text even
 * where it brings backticks of its own.
 */
export function markdownOf(paragraphs: readonly string[]): MarkupContent {
  const render = (paragraph: string): string => {
    const pieces = paragraph.replace(/\s+/g, ' ').trim().split('`');
    const isCode = (index: number): boolean => index % 2 === 1 && index < pieces.length - 1;
    return pieces.map((piece, index) => (isCode(index) ? piece && `\`${piece}\`` : escaped(piece))).join('');
  };
  return { kind: MarkupKind.Markdown, value: paragraphs.map(render).join('\n\n') };
}

/** A full stop or a colon is harmless where it ends a word, and elsewhere could make a link. */
const escaped = (text: string): string => text.replace(/[!#$&*+<=>@[\\\]_{|}~-]|[.:](?! |$)/g, '\\$&');
