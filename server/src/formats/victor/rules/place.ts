import type { WorkflowFile } from '../../../workflow/model';
import type { VictorNode, VictorWorkflow } from '../model';

/** Where a node stands in today's file, for the fix of a finding that was made from the node alone. */
export function placeOf(node: VictorNode, file: WorkflowFile): { workflow: VictorWorkflow; index: number } | undefined {
  const index = node.element?.index ?? -1;
  const workflow = file.workflows.find(({ nodes }) => nodes[index] === node);
  return workflow && { workflow: workflow as VictorWorkflow, index };
}
