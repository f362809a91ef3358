import { replaceInside } from '../../../../syntax/edit/replace';
import { removeMember } from '../../../../syntax/edit/remove';
import { spansInside } from '../../../../syntax/inside-scalar';
import { scalarsIn } from '../../../../syntax/navigate';
import type { Entry, Scalar } from '../../../../syntax/tree';
import { type Fix, unsafeFix } from '../../../../workflow/finding';
import type { Report } from '../../../../workflow/rule';
import { quote } from '../../../../workflow/wording';
import { asksAgent, escalationsOf, type VeritasRule, type VeritasWorkflow } from '../../model';
import { readingsOf } from '../../reading/readings';
import { parseTemplate } from '../../runner/template';
import { veritasExample } from '../example';

export const templateNeverRendered: VeritasRule = {
  id: 'template-never-rendered',
  layer: 'semantic',
  severity: 'warning',
  summary: 'A placeholder stands where no template is filled in.',
  explanation:
    'Veritas Kanban fills in only `input` and a loop’s `output.file`. `flowvet run` also fills in every `output.file` and `escalate_message`. Neither looks inside variables, criteria or names.',
  example: veritasExample({ top: "\nvariables:\n  audience: customers\n<  topic: '«{{task.title}}»'" }),
  workflow(workflow, { report }) {
    const check = (scalar: Scalar | undefined, where: string, rest: Partial<Report> = {}): void => {
      const first = scalar?.text.includes('{{')
        ? parseTemplate(scalar.text).find(({ text }) => /^[\p{L}_]/u.test(text))
        : undefined;
      if (!scalar || !first) return;
      report({
        at: spansInside(scalar)(first.start, first.end),
        message: `${quote(scalar.text.slice(first.start, first.end))} stands in ${where}.`,
        consequence: 'The braces stay as text.',
        suggestion: 'Write the text out.',
        ...rest,
      });
    };

    for (const entry of workflow.frame.fields.map('variables').entries.values()) {
      const rest = {
        suggestion: 'Use the placeholder itself in the prompts.',
        fixes: () => [inlineFix(entry, workflow)],
      };
      for (const scalar of scalarsIn(entry.value)) check(scalar, 'a variable, which is never filled in', rest);
    }
    for (const step of workflow.steps) {
      check(step.fields.scalar('name'), 'a name, which is never filled in');
      const criteria = asksAgent(step) ? step.fields.scalars('acceptance_criteria') : [];
      for (const scalar of criteria)
        check(scalar, 'a criterion, which is never filled in', {
          consequence: 'The output is searched for the braces themselves.',
        });
      if (workflow.engine.name !== 'veritas') continue;
      for (const escalation of escalationsOf(step.fields))
        check(escalation.scalar('escalate_message'), 'a message, which Veritas Kanban never fills in');
      if (step.type !== 'loop')
        check(step.fields.map('output').scalar('file'), 'a file name, which Veritas Kanban fills in only for a loop');
    }
  },
};

/** A variable that is one placeholder is only another name for that path. */
function inlineFix(variable: Entry, workflow: VeritasWorkflow): Fix | undefined {
  const text = variable.value.kind === 'scalar' ? variable.value.text.trim() : '';
  const [only] = parseTemplate(text);
  if (!only?.path || only.end - only.start !== text.length) return undefined;
  const name = variable.key.text;
  const uses = [...readingsOf(workflow).values()].filter(
    ({ use }) => use.name?.namespace === 'key' && use.name.text === name,
  );
  const edits = uses.map(({ use, path }) => {
    const end = path.segments.find((segment) => segment.name === name)?.end ?? path.end;
    return replaceInside(use.scalar, path.start, end, only.text);
  });
  return unsafeFix(`Replace the variable ${quote(name)} with ${quote(only.text)}`, removeMember(variable), ...edits);
}
