import { replaceInside } from '../../../../syntax/edit/replace';
import { type Fix, fixOf, unsafeFix } from '../../../../workflow/finding';
import { nearestSpelling } from '../../../../workflow/spelling';
import { listOf, quote } from '../../../../workflow/wording';
import type { VeritasWorkflow } from '../../model';
import type { Reading } from '../../reading/readings';
import type { Resolution } from '../../reading/scope';
import { namesOf } from '../../runner/path';

type NoField = Extract<Resolution, { kind: 'no-field' }>;

const RECORD_FIELDS = ['output', 'status', 'duration'];

/** Why a path finds nothing, as a sentence. */
export function describeNoField({ path }: Reading, { owner, depth }: NoField, { engine }: VeritasWorkflow): string {
  const names = namesOf(path);
  const subject = `${quote(names.slice(0, depth).join('.'))} is ${owner.doc}`;
  const where = owner.step ? ` on ${engine.title}` : '';
  return `${subject}${where}, which has no ${quote(names[depth] ?? '')}.`;
}

/** The path that the author probably meant. */
function intendedPath({ path }: Reading, { owner, depth }: NoField): { text: string; certain: boolean } | undefined {
  const names = namesOf(path);
  const [root = '', field = ''] = [names[0], names[depth]];
  if (root === 'workflow' && field === 'variables' && names.length > 2)
    return { text: names.slice(2).join('.'), certain: false };
  if (root === 'workflow' && field === 'runId') return { text: 'run.id', certain: true };
  if (owner.step && depth === 1 && RECORD_FIELDS.includes(field))
    return { text: `steps.${path.text}`, certain: field === 'output' };
  const meant = nearestSpelling(field, owner.fields?.keys() ?? []);
  return meant && { text: names.with(depth, meant.word).join('.'), certain: meant.certain };
}

export function suggestField(reading: Reading, resolution: NoField): string {
  const { owner } = resolution;
  const meant = intendedPath(reading, resolution);
  if (meant) return `Write ${quote(meant.text)}.`;
  if (owner.fields?.size) return `Use ${listOf([...owner.fields.keys()])}.`;
  return owner.step
    ? 'Use the whole output, or have the step write YAML to an `output.file` that ends in `.yml`.'
    : 'Use it whole.';
}

export function fieldFixes(reading: Reading, resolution: NoField): (Fix | undefined)[] {
  const { use, path } = reading;
  const change = (text: string): ReturnType<typeof replaceInside> =>
    replaceInside(use.scalar, path.start, path.end, text);
  const meant = intendedPath(reading, resolution);
  if (meant)
    return [fixOf(`Change to ${quote(meant.text)}`, meant.certain && use.site === 'input', change(meant.text))];
  const { kind, step } = resolution.owner;
  const whole = `steps.${step?.id?.text ?? ''}.output`;
  const isReport = kind === 'scalar' && step && use.site === 'input';
  return isReport ? [unsafeFix(`Use the whole report, ${quote(whole)}`, change(whole))] : [];
}
