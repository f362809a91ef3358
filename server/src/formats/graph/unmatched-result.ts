import { graphExample } from '../../rules/example';
import { setScalar } from '../../syntax/edit/replace';
import { Fields } from '../../syntax/fields';
import type { Scalar } from '../../syntax/tree';
import { unsafeFix } from '../../workflow/finding';
import type { Report, Rule } from '../../workflow/rule';
import { nearestSpelling } from '../../workflow/spelling';
import { didYouMean, listOf, quote } from '../../workflow/wording';

const DEFAULT_BRANCH = 'default';

export const unmatchedResult: Rule = {
  id: 'unmatched-result',
  layer: 'semantic',
  severity: 'warning',
  summary: 'The branches of a `graph` condition differ from the results that it can give.',
  explanation:
    'Silent until `conditions` in `flowvet.yaml` lists that condition’s results. It covers a node’s `branches` and an edge’s map of targets. A branch named `default` takes any result.',
  example: graphExample({
    edges: `
  - source: sort
    condition: queue_state
<    target: { «emtpy»: __end__ }
>    target: { empty: __end__ }`,
    config: 'conditions: { queue_state: [empty] }',
  }),
  part({ names, syntax }, { facts, format, report }) {
    const condition = names.find(({ namespace }) => namespace === 'condition');
    const results = condition && facts.declared.condition?.names.get(condition.text)?.results;
    if (!condition || !results?.length) return;
    const fields = new Fields(syntax, format.dialect);
    const branches = fields.map(fields.has('branches') ? 'branches' : 'target');
    const keys = [...branches.entries.values()].map(({ key }) => key);
    // `True` is the result `true` too.
    const takes = (key: Scalar, result: string): boolean =>
      key.text === result || String(format.dialect.scalar(key)) === result;
    const hasBranch = (result: string): boolean => keys.some((key) => takes(key, result));
    const unrouted = results.filter((result) => !hasBranch(result));
    const strays = keys.filter((key) => ![DEFAULT_BRANCH, ...results].some((result) => takes(key, result)));
    for (const key of strays) report(strayReport(key, results, unrouted));
    // A stray branch was probably meant for the result that has none.
    if (strays.length > 0 || keys.length === 0 || unrouted.length === 0 || hasBranch(DEFAULT_BRANCH)) return;
    report({
      at: condition.at,
      message: `${quote(condition.text)} can give ${listOf(unrouted)}, and no branch takes that.`,
      consequence: 'The run then has no way on.',
      suggestion: 'Add a branch for each result, or a `default`.',
    });
  },
};

function strayReport(key: Scalar, results: readonly string[], unrouted: readonly string[]): Report {
  const meant = nearestSpelling(key.text, unrouted)?.word;
  return {
    at: key,
    message: `The branch ${quote(key.text)} is never taken.`,
    consequence: `Its condition gives only ${listOf(results)}.`,
    suggestion: meant === undefined ? 'Name it for one of those.' : didYouMean(meant),
    fixes: () => [meant !== undefined && unsafeFix(`Change to ${quote(meant)}`, setScalar(key, meant))],
  };
}
