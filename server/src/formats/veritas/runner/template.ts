import { type Extent, namesOf, parsePath, type Path, type Resolve, textOf } from './path';

/** From `{{` to `}}`. */
export interface Placeholder extends Extent {
  /** What stands between the braces, trimmed. */
  readonly text: string;
  /** Absent when the text is not a path, as with a filter or arithmetic. Such a placeholder never resolves. */
  readonly path?: Path;
}

export interface Rendered {
  /** Unresolved placeholders stay as they were written. */
  readonly text: string;
  readonly unresolved: readonly Placeholder[];
}

export function parseTemplate(template: string): Placeholder[] {
  const placeholders: Placeholder[] = [];
  let open = template.indexOf('{{');
  while (open >= 0) {
    const close = template.indexOf('}}', open + 2);
    if (close < 0) break;
    // The innermost braces count, so that `{{{name}}}` is a value inside literal braces.
    const start = template.lastIndexOf('{{', close - 2);
    const inner = template.slice(start + 2, close);
    const text = inner.trim();
    const path = parsePath(text, close - inner.trimStart().length);
    placeholders.push({ start, end: close + 2, text, path });
    open = template.indexOf('{{', close + 2);
  }
  return placeholders;
}

/** Fills placeholders in one pass, so braces inside a value are never expanded. */
export function renderTemplate(template: string, resolve: Resolve): Rendered {
  const unresolved: Placeholder[] = [];
  let text = '';
  let copied = 0;
  for (const placeholder of parseTemplate(template)) {
    const value = placeholder.path && resolve(namesOf(placeholder.path));
    if (value === undefined) {
      unresolved.push(placeholder);
      continue;
    }
    text += template.slice(copied, placeholder.start) + textOf(value);
    copied = placeholder.end;
  }
  return { text: text + template.slice(copied), unresolved };
}
