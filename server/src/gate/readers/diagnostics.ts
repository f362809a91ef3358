import type { Codebase } from '../codebase';
import type { Problem } from '../result';
import { shortLines } from '../text';
import { type ProblemReport, problemReport, type Reader } from './reader';

const FILE = String.raw`(?<file>(?:file:\/\/|[A-Za-z]:(?=[\\/]))?[^\s:>|][^:]*?\.\w+)`;

/** One problem a line, as most compilers and linters print them. */
const SHAPES = [
  // tsc
  String.raw`^${FILE}\((?<line>\d+),\d+\): (?<text>.+)`,
  // Maven
  String.raw`^\[(?<level>ERROR|WARNING)\] ${FILE}:\[(?<line>\d+),\d+\] (?<text>.+)`,
  // Go, mypy, Pyright, flake8, Pylint, Ruff, javac, gcc
  String.raw`^(?:vet: |\s*)${FILE}:(?<line>\d+)(?::\d+)?(?::| -) (?<text>.+)`,
].map((shape) => new RegExp(shape));

const LEVEL = /^(error|warning|note|info|information|help)\b:?\s*/i;
const RULE = /^([A-Z]{1,4}\d{3,5}):? (?:\[\*\] )?/;
/** Pylint's warnings, refactorings and conventions, and pycodestyle's warnings. */
const WARNING_RULE = /^([WRC]\d{4}|W\d{3})$/;
const UNFORMATTED = /^(?:\[warn\]|[Ww]ould reformat:?) (.+\.\w+)$/;

export const readDiagnostics: Reader<ProblemReport> = (text, project) => {
  return problemReport(
    shortLines(text).flatMap((line) => diagnostic(line, project) ?? formatting(line, project) ?? []),
  );
};

function diagnostic(line: string, project: Codebase): Problem | undefined {
  if (!/\.\w+[(:]/.test(line)) return undefined;
  const found = SHAPES.map((shape) => shape.exec(line)?.groups).find((groups) => groups !== undefined);
  if (!found?.file || !found.text) return undefined;
  // Without this, any sentence that quotes a place would count.
  if (/\s/.test(found.file) && !project.locate(found.file)) return undefined;
  const level = (found.level ?? LEVEL.exec(found.text)?.[1] ?? 'error').toLowerCase();
  if (level !== 'error' && level !== 'warning') return undefined;
  const text = found.text.replace(LEVEL, '');
  const rule = RULE.exec(text)?.[1];
  return {
    file: project.display(found.file),
    line: Math.max(1, Number(found.line)),
    severity: WARNING_RULE.test(rule ?? '') ? 'warning' : level,
    message: text.replace(RULE, ''),
    rule,
    auto_fixable: text.includes(' [*] ') || undefined,
  };
}

/** Prettier and Black name only the file. */
function formatting(line: string, project: Codebase): Problem | undefined {
  const file = UNFORMATTED.exec(line)?.[1];
  return file === undefined ? undefined : unformatted(project.display(file), 'error');
}

export function unformatted(file: string, severity: Problem['severity']): Problem {
  return { file, line: 1, severity, message: 'The file is not formatted.', auto_fixable: true };
}
