import colours from 'picocolors';
import {
  type CheckResult,
  checksOf,
  type CriterionResult,
  type GateResult,
  placeText,
  type SuggestedFix,
} from '../gate/result';
import { inert, inertLine } from './terminal-text';

const PAINT = {
  pass: colours.green,
  fixable: colours.yellow,
  unknown: colours.yellow,
  blocked: colours.red,
  fail: colours.red,
  skipped: colours.dim,
};
const STATE_WIDTH = 9;
const INDENT = ' '.repeat(STATE_WIDTH + 2);
const MOST_FIXES = 30;

export function gateJson(result: GateResult): string {
  return `${JSON.stringify(result, null, 2)}\n`;
}

export function gateReport(result: GateResult): string {
  const { status, tier, criteria_results: criteria, suggested_fixes: fixes, failed_items: failed } = result;
  const more = fixes.length > MOST_FIXES ? [`  ${fixes.length - MOST_FIXES} more are in --format json.`] : [];
  const verdict = `${colours.bold(PAINT[status](status.toUpperCase()))} at tier ${tier}`;
  const reason =
    failed[0] === undefined
      ? ''
      : `: ${inertLine(failed[0])}${failed.length > 1 ? ` (and ${failed.length - 1} more)` : ''}`;
  const sections = [
    section(
      'Checks',
      checksOf(result.automated_results).map(([name, check]) => checkLine(name, check)),
    ),
    section(`Criteria: ${criteria.passed} of ${criteria.total} met`, criteria.details.flatMap(criterionLines)),
    section('Suggested fixes', [...fixes.slice(0, MOST_FIXES).flatMap(fixLines), ...more]),
    [...result.notes.map(inertLine), verdict + reason].join('\n'),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function section(title: string, lines: readonly string[]): string {
  return lines.length === 0 ? '' : [colours.bold(title), ...lines].join('\n');
}

function checkLine(name: string, { status, summary, command, duration_ms = 0 }: CheckResult): string {
  const ran =
    command === undefined ? '' : colours.dim(` (${inertLine(command)}, ${(duration_ms / 1000).toFixed(1)} s)`);
  return row(status, `${name}: ${summary}`) + ran;
}

function criterionLines({
  status,
  criterion,
  evidence,
  reason,
  evidence_searched = [],
  nearest_tests = [],
}: CriterionResult): string[] {
  const searched = evidence_searched.length > 0 ? [`Searched: ${evidence_searched.join(', ')}`] : [];
  const nearest = nearest_tests.map((test) => `Nearest test: ${test}`);
  return [row(status, criterion), ...[reason ?? evidence ?? '', ...searched, ...nearest].map(detail)];
}

function fixLines(fix: SuggestedFix): string[] {
  const place = fix.file === undefined ? '' : `${placeText(fix)}: `;
  return [
    row(fix.classification, place + fix.action) + colours.dim(` (confidence ${fix.confidence})`),
    detail(fix.reason),
  ];
}

function row(state: keyof typeof PAINT, text: string): string {
  return `  ${PAINT[state](state.padEnd(STATE_WIDTH))}${inertLine(text)}`;
}

function detail(text: string): string {
  return colours.dim(inert(text).replace(/^/gm, INDENT));
}
