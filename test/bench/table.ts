function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

const median = (samples: readonly number[]): number => percentile(samples, 0.5);

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const rounded = (value: number): string =>
  value >= 100 ? value.toFixed(0) : value >= 10 ? value.toFixed(1) : value.toFixed(2);

export type Target = { atLeast: number } | { atMost: number };

/** Prints Markdown rows as they are measured, and counts the targets that hold. */
export class Table {
  held = 0;
  missed = 0;

  constructor() {
    console.log('| Measure | Flowvet | 95th percentile | Against | Ratio | Target |\n|---|--:|--:|--:|--:|---|');
  }

  /** With `atLeast` the ratio is theirs to ours, and with `atMost` ours to theirs. */
  row(measure: string, ours: readonly number[], theirs?: readonly number[], target?: Target, unit = 'ms'): void {
    const isCost = target !== undefined && 'atMost' in target;
    const ratio = theirs && (isCost ? median(ours) / median(theirs) : median(theirs) / median(ours));
    let verdict = '';
    if (target && ratio !== undefined) {
      const holds = 'atMost' in target ? ratio <= target.atMost : ratio >= target.atLeast;
      this[holds ? 'held' : 'missed']++;
      verdict = `${'atMost' in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`}${holds ? '' : ' **missed**'}`;
    }
    const amount = (value?: number) => (value === undefined ? '' : `${rounded(value)} ${unit}`);
    const tail = ours.length >= 20 ? percentile(ours, 0.95) : undefined;
    console.log(
      `| ${[measure, amount(median(ours)), amount(tail), amount(theirs && median(theirs)), ratio ? rounded(ratio) : '', verdict].join(' | ')} |`,
    );
  }
}
