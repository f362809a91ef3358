import { addElements } from '../../../syntax/edit/insert';
import { removeMember, removeMembers } from '../../../syntax/edit/remove';
import type { Flow } from '../../../workflow/flow';
import type { FlowEdits } from '../../../workflow/model';
import type { Agent, VeritasPart } from '../model';

/** Steps run in list order, so the only edge that can be written is a `retry_step`, which bounds itself. */
export function veritasEdits({ fields }: VeritasPart, flow: Flow, agents: readonly Agent[]): FlowEdits {
  return {
    connect: () => undefined,
    boundIterations: () => undefined,
    disconnect: ({ link }) => link.member && removeMember(link.member),
    removeNodes: (nodes) => removeMembers(nodes.flatMap((node) => flow.nodes[node]?.element ?? [])),

    createNode(id) {
      const [steps, agent] = [fields.node('steps'), agents[0]?.id?.text];
      if (steps?.kind !== 'list' || agent === undefined) return undefined;
      // A step to go back to belongs before the step that names it.
      const from = flow.unknown.find(({ name }) => name.text === id)?.from;
      const index = flow.nodes[from ?? -1]?.element?.index;
      return addElements(steps, [{ id, type: 'agent', agent, input: 'TODO: describe the task' }], index);
    },
  };
}
