import { isTerminal } from '../neighbourhood';
import type { DiagramNode } from '../types';
import { oneLine } from '../words';
import type { Extent } from './geometry';

export const LABEL_SIZE = 13;
export const SMALL_SIZE = 11;
export const NODE_HEIGHT = 46;
export const EDGE_LABEL_LENGTH = 26;
/** From a node's left side to its text, with the icon between. */
export const TEXT_INSET = 42;

const NODE_LABEL_LENGTH = 28;
const WIDE_CHARACTER = /[\u1100-\u115f\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60\p{Extended_Pictographic}]/gu;

/** The drawing's font has a fixed pitch, so text is measured without a browser. */
export function textWidth(text: string, fontSize: number): number {
  const columns = Array.from(text).length + (text.match(WIDE_CHARACTER)?.length ?? 0);
  return Math.ceil(columns * fontSize * 0.61);
}

export function nodeText({ label, caption = '' }: DiagramNode): { label: string; caption: string } {
  return { label: oneLine(label, NODE_LABEL_LENGTH), caption: oneLine(caption, NODE_LABEL_LENGTH) };
}

export function nodeExtent(node: DiagramNode): Extent {
  const { label, caption } = nodeText(node);
  if (isTerminal(node)) return { width: Math.max(60, textWidth(label, SMALL_SIZE) + 24), height: 24 };
  const width = TEXT_INSET + Math.max(textWidth(label, LABEL_SIZE), textWidth(caption, SMALL_SIZE)) + 20;
  // Widths go up in steps, so that most keystrokes in an id move nothing.
  return { width: Math.max(128, Math.ceil(width / 16) * 16), height: NODE_HEIGHT };
}

export function labelExtent(text: string): Extent {
  return text === '' ? { width: 0, height: 0 } : { width: textWidth(text, SMALL_SIZE) + 12, height: 18 };
}
