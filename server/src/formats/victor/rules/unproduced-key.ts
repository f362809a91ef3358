import { unsafeFix } from '../../../workflow/finding';
import { type Name, respell } from '../../../workflow/name';
import { didYouMean, quote } from '../../../workflow/wording';
import { evaluateCondition } from '../expression/condition';
import type { VictorNode, VictorRule } from '../model';
import { goalExample } from './example';
import { keysOf } from './keys';

export const unproducedKey: VictorRule = {
  id: 'unproduced-key',
  layer: 'semantic',
  severity: 'info',
  summary: 'A goal, a condition, a transform or an `input_mapping` reads a key that no node sets.',
  explanation:
    'An agent’s result is stored whole, under its `output` or its id: the fields inside it do not become keys. The caller or a registered function may still set the key. Declare a caller’s under `metadata.arguments`.',
  example: goalExample('Answer the urgent ones in {{«sotr»}}.', 'Answer the urgent ones in {{sort}}.'),
  workflow(workflow, { report }) {
    if (workflow.isFragment || workflow.nodes.some(({ type }) => type === undefined)) return;
    const check = (name: Name, node: VictorNode): void => {
      const { produced, attempted, speller } = keysOf(workflow);
      if (produced.has(name.text) || attempted.has(name.text)) return;
      const meant = speller().nearest(name.text)?.word;
      report({
        at: name.at,
        message: `No node of this workflow sets ${quote(name.text)}.`,
        consequence: `Unless the caller or a registered function does, ${outcomeFor(node)}.`,
        suggestion: meant ? didYouMean(meant) : 'Make it a node’s `output`, or declare it under `metadata.arguments`.',
        fixes: () => [meant !== undefined && unsafeFix(`Change to ${quote(meant)}`, respell(name, meant))],
      });
    };
    for (const node of workflow.nodes) {
      // A compute node's inputs mostly come from the caller, and a dead branch says more than this would.
      if (node.type === 'compute' || node.branches.some(({ dead }) => dead)) continue;
      for (const name of node.consumes) check(name, node);
      for (const name of node.mentions) check(name, node);
    }
  },
};

function outcomeFor({ decision, transformation }: VictorNode): string {
  if (decision) return `the condition always gives ${quote(evaluateCondition(decision.expression, new Map()))}`;
  return transformation ? 'the transform stores null' : 'the agent gets no value for it';
}
