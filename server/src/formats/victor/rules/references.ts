import type { FlowEdge } from '../../../workflow/flow';
import type { Digraph } from '../../../workflow/graph/digraph';
import type { Name } from '../../../workflow/name';
import type { VictorWorkflow } from '../model';

const reversedGraphs = new WeakMap<VictorWorkflow, Digraph>();

/** Every edge that enters a node, whether or not it is ever taken. */
export function edgesInto(workflow: VictorWorkflow, node: number): FlowEdge[] {
  const { flow } = workflow;
  let reversed = reversedGraphs.get(workflow);
  if (!reversed) reversedGraphs.set(workflow, (reversed = flow.graphOf(() => true).reversed()));
  return flow.edgesOf(reversed.arcsFrom(node));
}

/** Each place where a node's id is written, but for its own definition. */
export function referencesTo(workflow: VictorWorkflow, node: number): { name: Name; edge?: FlowEdge }[] {
  const { start, flow } = workflow;
  const written = edgesInto(workflow, node).flatMap((edge) =>
    edge.origin === 'written' && edge.link.target ? [{ name: edge.link.target, edge }] : [],
  );
  return start && flow.indexOf.get(start.identity) === node ? [{ name: start }, ...written] : written;
}
