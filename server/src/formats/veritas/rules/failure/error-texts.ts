import type { Scalar } from '../../../../syntax/tree';
import { classOf, type FailureClass, gateErrorText } from '../../kanban/routing';
import type { Step } from '../../model';

export interface Miss {
  /** What the author wrote that ends up in the error text. */
  readonly source: Scalar;
  readonly what: string;
  readonly failure: FailureClass;
}

/** The ways in which a step fails by the file's own checks, and how Veritas Kanban classes each. */
export function missesOf({ type, fields }: Step): Miss[] {
  if (type === 'agent') {
    const criteria = fields.scalars('acceptance_criteria');
    return criteria.map((source) => ({ source, what: 'a missed criterion', failure: classOf(source.text) }));
  }
  if (type !== 'gate') return [];
  const failure = classOf(gateErrorText(fields));
  const holdsWord = (scalar: Scalar | undefined): boolean => 'word' in failure && !!scalar?.text.includes(failure.word);
  const condition = fields.scalar('condition');
  const source = [fields.map('on_false').scalar('escalate_message'), fields.scalar('id')].find(holdsWord) ?? condition;
  return source ? [{ source, what: 'a false condition', failure }] : [];
}
