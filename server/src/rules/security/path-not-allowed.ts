import type { Rule } from '../../workflow/rule';
import { listOf, quote } from '../../workflow/wording';
import { sortExample } from '../example';

export const pathNotAllowed: Rule = {
  id: 'path-not-allowed',
  layer: 'security',
  severity: 'error',
  summary: 'A node names a path outside the allowed folders or its own sandbox.',
  explanation:
    'The allowed folders are `allowedDirectories` in `flowvet.yaml`. Paths are taken from a node’s inputs and `sandbox_dir`, and judged by their text: one that starts with a placeholder is passed over.',
  example: sortExample(
    '\n    inputs:\n<      path: «src/../../tickets.csv»\n>      path: src/tickets.csv',
    'allowedDirectories: [src]',
  ),
  node({ fileAccess }, { facts, report }) {
    const { paths = [], sandbox } = fileAccess ?? {};
    const allowed = facts.policy.allowedDirectories;
    for (const path of sandbox ? [sandbox, ...paths] : paths) {
      if (/^[${]/.test(path.text)) continue;
      // A relative path is relative to the sandbox, where there is one.
      const full = sandbox && path !== sandbox && !isAbsolute(path.text) ? `${sandbox.text}/${path.text}` : path.text;
      const isOwn = sandbox && path !== sandbox;
      if (isOwn && !isInside(full, sandbox.text)) {
        const related = [{ at: sandbox, message: 'The sandbox.' }];
        report({
          at: path,
          message: `${quote(path.text)} is outside the node’s sandbox, ${quote(sandbox.text)}.`,
          related,
        });
      } else if (!isOwn && allowed && !allowed.some((folder) => isInside(full, folder))) {
        const suggestion = allowed.length > 0 ? `Keep it under ${listOf(allowed)}.` : undefined;
        report({
          at: path,
          message: `${quote(path.text)} is outside the folders that this project allows.`,
          suggestion,
        });
      }
    }
  },
};

const isAbsolute = (path: string): boolean => /^(?:[/\\~]|[a-z]:)/i.test(path);

function isInside(path: string, folder: string): boolean {
  const [inner, outer] = [segmentsOf(path), segmentsOf(folder)];
  const escapes = inner[outer.length] === '..' || isAbsolute(path) !== isAbsolute(folder);
  return !escapes && outer.every((segment, index) => inner[index] === segment);
}

function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split(/[/\\]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments;
}
