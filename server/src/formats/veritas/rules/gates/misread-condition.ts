import { replaceInside } from '../../../../syntax/edit/replace';
import { spansInside } from '../../../../syntax/inside-scalar';
import { unsafeFix } from '../../../../workflow/finding';
import { quote } from '../../../../workflow/wording';
import {
  countsAsTrue,
  type Expression,
  parseExpression,
  type Piece,
  type Test,
  testsOf,
} from '../../kanban/expression';
import type { VeritasRule, VeritasWorkflow } from '../../model';
import { canBe, type Gate, isGate } from '../../reading/gates';
import { type Resolution, Scope } from '../../reading/scope';
import { gateExample } from '../example';

interface Misreading {
  readonly piece: Piece;
  readonly message: string;
  readonly suggestion: string;
  readonly replacement?: string | undefined;
}

export const misreadCondition: VeritasRule = {
  id: 'misread-condition',
  layer: 'semantic',
  severity: 'warning',
  onlyOn: 'veritas',
  summary: 'Veritas Kanban can evaluate a condition, but not as it reads.',
  explanation:
    'The operator that is written first binds loosest. The right side of `==` is always a literal, compared as text. A path alone passes when it holds `"false"` or an empty list, while beside `and` or `or` it counts only when it holds `true`.',
  example: gateExample(`
<    condition: '{{«tested == "yes" and signed == "yes" or urgent == "yes"»}}'
>    condition: '{{urgent == "yes" or tested == "yes" and signed == "yes"}}'`),
  workflow(workflow, { report }) {
    for (const gate of workflow.steps.filter(isGate)) {
      const { scalar, clauses } = gate.expression;
      if (clauses.some(({ fault }) => fault) || !canBe(true, gate, workflow)) continue;
      for (const { piece, replacement, ...words } of misreadingsOf(gate, workflow)) {
        report({
          ...words,
          at: spansInside(scalar)(piece.start, piece.end),
          fixes: () => [
            replacement !== undefined &&
              unsafeFix(`Change to ${quote(replacement)}`, replaceInside(scalar, piece.start, piece.end, replacement)),
          ],
        });
      }
    }
  },
};

function misreadingsOf(gate: Gate, workflow: VeritasWorkflow): Misreading[] {
  const expression = parseExpression(gate.expression.scalar.text);
  const scope = new Scope(workflow, gate, gate, 'condition');
  const resolve = ({ text }: Piece): Resolution => scope.resolve(text.split('.'));
  const ofTest = ({ left, right }: Test): Misreading | undefined =>
    right ? ofLiteral(right, resolve(right)) : ofBarePath(left, resolve(left), expression.kind === 'test');
  return [ofPrecedence(expression), ...testsOf(expression).map(ofTest)].filter((found) => found !== undefined);
}

function ofPrecedence(expression: Expression): Misreading | undefined {
  const hasOr = (part: Expression): boolean => part.kind === 'or' || (part.kind === 'and' && part.parts.some(hasOr));
  if (expression.kind !== 'and' || !hasOr(expression)) return undefined;
  const alternatives = expression.text.split(/(?<!\s)\s+or\s+/i);
  const plain = alternatives.findIndex((text) => parseExpression(text).kind === 'test');
  const canReorder = plain >= 0 && !/[{}]/.test(expression.text);
  return {
    piece: expression,
    message: 'Veritas Kanban binds the first operator loosest, so it reads `a and b or c` as `a and (b or c)`.',
    suggestion: 'If `or` is meant to bind loosest, write it first.',
    replacement: canReorder ? [alternatives[plain], ...alternatives.toSpliced(plain, 1)].join(' or ') : undefined,
  };
}

function ofLiteral(piece: Piece, resolution: Resolution): Misreading | undefined {
  const { text } = piece;
  const isNumber = /^-?\d+(?:\.\d+)?$/.test(text);
  const usual = /^(?:true|false)$/i.test(text) ? text.toLowerCase() : isNumber ? String(Number(text)) : text;
  if (usual !== text) {
    const message = `Veritas Kanban compares as text, so ${quote(text)} does not equal ${quote(usual)}.`;
    return { piece, message, suggestion: `Write ${quote(usual)}.`, replacement: usual };
  }
  if (resolution.kind !== 'found' || (resolution.holding.written === undefined && !text.includes('.')))
    return undefined;
  const message = `Veritas Kanban compares with the very letters ${quote(text)}, and not with what that name holds.`;
  return { piece, message, suggestion: 'Write the value out, in quotes.' };
}

function ofBarePath(piece: Piece, resolution: Resolution, isAlone: boolean): Misreading | undefined {
  const value = resolution.kind === 'found' ? resolution.holding.written : undefined;
  const suggestion = 'Compare it with `==`.';
  const isEmptyList = Array.isArray(value) && value.length === 0;
  if (isAlone && (isEmptyList || (typeof value === 'string' && /^(?:false|no|off)$/i.test(value)))) {
    const held = isEmptyList ? 'an empty list' : `the text ${quote(JSON.stringify(value))}`;
    return { piece, message: `${quote(piece.text)} holds ${held}, which passes on Veritas Kanban.`, suggestion };
  }
  if (isAlone || !value || countsAsTrue(value) || value === 'false') return undefined;
  const message = `Beside \`and\` or \`or\`, Veritas Kanban counts only \`true\`, and ${quote(piece.text)} holds something else.`;
  return { piece, message, suggestion };
}
