import type * as z from 'zod';
import type { ScalarValue } from '../../syntax/scalars';
import type { InvalidValue, OutOfRange, WrongType } from './issue';
import { optionsOf, type Shape } from './shape';

export type Judgement =
  | Pick<WrongType, 'kind'>
  | Pick<InvalidValue, 'kind' | 'options'>
  | Pick<OutOfRange, 'kind' | 'measure' | 'side' | 'bound' | 'inclusive'>;

/** What zod finds wrong with a scalar, if anything. */
export function judgeScalar(value: ScalarValue, shape: Shape): Judgement | undefined {
  const [issue] = shape.schema.safeParse(value).error?.issues ?? [];
  return issue && judgementOf(issue, value, shape);
}

function judgementOf(issue: z.core.$ZodIssue, value: ScalarValue, shape: Shape): Judgement {
  switch (issue.code) {
    case 'too_small':
      return outOfRange(value, 'least', Number(issue.minimum), issue.inclusive);
    case 'too_big':
      return outOfRange(value, 'most', Number(issue.maximum), issue.inclusive);
    case 'invalid_format':
      return { kind: 'value', options: [] };
    case 'invalid_value':
      return value === null ? { kind: 'type' } : { kind: 'value', options: optionsOf(shape) };
    case 'invalid_union': {
      const option =
        shape.kind === 'union'
          ? shape.options.find((each) => each.kind === 'scalar' && each.type === typeof value)
          : undefined;
      const judgement = option && judgeScalar(value, option);
      return judgement?.kind === 'value'
        ? { ...judgement, options: optionsOf(shape) }
        : (judgement ?? { kind: 'type' });
    }
    default:
      return { kind: 'type' };
  }
}

function outOfRange(value: ScalarValue, side: OutOfRange['side'], bound: number, inclusive = true): Judgement {
  return { kind: 'range', measure: typeof value === 'string' ? 'characters' : 'value', side, bound, inclusive };
}
