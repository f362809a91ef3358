import { setScalar } from '../../syntax/edit/replace';
import type { Limits } from '../../workflow/facts';
import { type Fix, unsafeFix } from '../../workflow/finding';
import type { Quantity } from '../../workflow/model';
import type { RuleContext } from '../../workflow/rule';

export function limitOf(limit: keyof Limits, { facts, format }: RuleContext): number {
  return facts.policy.limits[limit] ?? format.limits[limit] ?? Infinity;
}

export const raiseAdvice = (limit: keyof Limits): string => `Lower it, or raise \`limits.${limit}\` in flowvet.yaml.`;

export const totalOf = (quantities: readonly Quantity[]): number =>
  quantities.reduce((sum, { value }) => sum + value, 0);

/** The written quantity that adds most to a total. */
export function largestWritten(quantities: readonly Quantity[]): Quantity | undefined {
  let largest: Quantity | undefined;
  for (const quantity of quantities) if (quantity.scalar && quantity.value >= (largest?.value ?? 0)) largest = quantity;
  return largest;
}

export function clampFix({ scalar }: Quantity, limit: number): Fix | undefined {
  return scalar && unsafeFix(`Change to \`${limit}\``, setScalar(scalar, limit));
}

/** Caps the largest written quantities at the highest common value that brings the total within the limit. */
export function capFix(quantities: readonly Quantity[], limit: number): Fix | undefined {
  const written = quantities.filter(({ scalar }) => scalar).sort((a, b) => a.value - b.value);
  let room = limit - totalOf(quantities) + totalOf(written);
  for (const [index, { value }] of written.entries()) {
    const cap = Math.floor(room / (written.length - index));
    if (cap < 1) return undefined;
    if (value > cap) {
      const scalars = new Set(written.slice(index).flatMap(({ scalar }) => scalar ?? []));
      const title = scalars.size > 1 ? `Cap the ${scalars.size} largest at ${cap}` : `Change to \`${cap}\``;
      return unsafeFix(title, ...[...scalars].map((scalar) => setScalar(scalar, cap)));
    }
    room -= value;
  }
  return undefined;
}
