import { lastAtOrBefore } from '../base/search';
import type { Analysis } from '../check/analysis';
import { lineEnd, lineStart } from '../syntax/lines';
import { contains, endOf, type Span, startOf } from '../syntax/tree';
import type { Facts } from '../workflow/facts';
import type { Format } from '../workflow/format';
import type { Part, Workflow, WorkflowFile } from '../workflow/model';

/** Absolute offsets. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** A file that has a format and a tree. */
export interface Model {
  readonly file: WorkflowFile;
  readonly format: Format;
  readonly facts: Facts;
}

export function modelOf({ file, format, facts }: Analysis): Model | undefined {
  return file && format && !file.document.isRefused ? { file, format, facts } : undefined;
}

export const extentOf = (span: Span): Extent => ({ start: startOf(span), end: endOf(span) });

/** A cursor just after the last character still touches it. */
export const touches = (span: Span, offset: number): boolean => startOf(span) <= offset && offset <= endOf(span);

const LONGEST_WORD = 200;

/** The name or key around an offset, which may be empty. A list's dash is no part of it. */
export function wordAt(text: string, offset: number): Extent {
  const before = text.slice(Math.max(lineStart(text, offset), offset - LONGEST_WORD), offset);
  const after = text.slice(offset, Math.min(lineEnd(text, offset), offset + LONGEST_WORD));
  return {
    start: offset - (/[\p{L}\p{N}_$][\p{L}\p{N}_-]*$/u.exec(before)?.[0].length ?? 0),
    end: offset + (/^[\p{L}\p{N}_-]+/u.exec(after)?.[0].length ?? 0),
  };
}

/** The workflow whose text holds a span. A file's only workflow holds everything. */
export function workflowAround({ workflows }: WorkflowFile, span: Span): Workflow | undefined {
  if (workflows.length === 1) return workflows[0];
  const nearest = workflows[lastAtOrBefore(workflows, startOf(span), ({ syntax }) => startOf(syntax))];
  return nearest && contains(nearest.syntax, span) ? nearest : undefined;
}

/** The innermost item that holds an offset, or else the frame. */
export function partAt({ parts }: WorkflowFile, offset: number): Part | undefined {
  return parts.findLast(({ element }) => element && touches(element, offset)) ?? parts[0];
}
