import { PYYAML } from '../../../syntax/dialect';
import { safeFix } from '../../../workflow/finding';
import type { FlowEdge } from '../../../workflow/flow';
import { type Name, respell } from '../../../workflow/name';
import type { Report } from '../../../workflow/rule';
import { quote } from '../../../workflow/wording';
import type { VictorRule, VictorWorkflow } from '../model';
import { SORT, victorExample } from './example';
import { edgesInto, referencesTo } from './references';

const isText = ({ scalar }: Name): boolean => typeof PYYAML.scalar(scalar) === 'string';

export const nonTextId: VictorRule = {
  id: 'non-text-id',
  layer: 'schema',
  severity: 'error',
  summary: 'A node’s id, or a reference to it, is a number, a boolean or a date.',
  explanation:
    'To Victor `1` and `"1"` are different ids, and an edge to one that is not text does not compile. An id that no `next` or list order leads to is only a warning.',
  example: victorExample(`${SORT}\n<- id: «2»\n>- id: "2"\n  type: transform`),
  workflow(workflow, { report }) {
    const { nodes, flow, start } = workflow;
    if (!nodes.some(({ hasTypedIds }) => hasTypedIds) && (!start || isText(start))) return;
    const suspects = new Set<number>();
    for (const index of flow.indexOf.values()) {
      const id = nodes[index]?.id;
      if (id && !isText(id)) suspects.add(index);
    }
    for (const { to, origin, link } of flow.edges) {
      if (origin === 'written' && link.target && !isText(link.target)) suspects.add(to);
    }
    if (start && !isText(start)) suspects.add(flow.indexOf.get(start.identity) ?? -1);
    for (const index of suspects) {
      const id = nodes[index]?.id;
      if (id) report(reportOn(id, index, workflow));
    }
  },
};

function reportOn(id: Name, index: number, workflow: VictorWorkflow): Report {
  const references = referencesTo(workflow, index);
  const names = [id, ...references.map(({ name }) => name)];
  const untyped = names.filter((name) => !isText(name));
  const isMismatched = untyped.length < names.length;
  const isCompiled = ({ from, link }: FlowEdge): boolean =>
    link.kind === 'next' && workflow.nodes[from]?.decides === false && !workflow.parentOf.has(from);
  const failsToCompile = !workflow.parentOf.has(index) && edgesInto(workflow, index).some(isCompiled);
  const asNext = references.find(({ name, edge }) => !isText(name) && edge && isCompiled(edge))?.name;
  return {
    at: (asNext ?? untyped[0] ?? id).at,
    severity: isMismatched || failsToCompile ? 'error' : 'warning',
    message: `YAML does not read the id ${quote(id.text)} as text here.`,
    consequence: isMismatched
      ? 'Victor tells it from the same id in quotes, and refuses the file.'
      : 'The workflow fails to compile once `next` or the order of the list leads to that node.',
    suggestion: 'Put it in quotes everywhere.',
    fixes: () => [safeFix('Put the id in quotes', ...untyped.map((name) => respell(name, id.text)))],
  };
}
