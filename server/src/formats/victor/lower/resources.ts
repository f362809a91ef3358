import { NONE } from '../../../base/lists';
import { extend, type Inspected, type Lowering, quantityOf } from '../../../workflow/lowering';
import type { Quantity, WorkflowNode } from '../../../workflow/model';
import type { ToolGrant } from '../../../workflow/tools';
import { fileAccessOf } from '../../common/file-access';
import { denialByList, gateOf } from '../../common/node-traits';
import { DEFAULT_SECONDS } from '../schema/node';
import { DEFAULT_ROLE, DEFAULT_TOOL_BUDGET, ROLES } from '../vocabulary';

/** What a node may use, and whom it asks. */
export type Resources = Partial<Pick<WorkflowNode, 'tools' | 'toolBudget' | 'timeout' | 'fileAccess' | 'humanGate'>>;

const DEFAULT_BUDGET: Quantity = { value: DEFAULT_TOOL_BUDGET };
const AGENT_TIMEOUT: Quantity = { value: DEFAULT_SECONDS.agent };
const COMPUTE_TIMEOUT: Quantity = { value: DEFAULT_SECONDS.compute };
const HITL_TIMEOUT: Quantity = { value: DEFAULT_SECONDS.hitl };

export function resourcesOf(type: string | undefined, inspected: Inspected, lowering: Lowering): Resources {
  if (type === 'agent') return agentResources(inspected, lowering);
  if (type === 'compute') return computeResources(inspected, lowering);
  return type === 'hitl' ? hitlResources(inspected) : {};
}

function agentResources(inspected: Inspected, lowering: Lowering): Resources {
  const { part, fields } = inspected;
  const roleName = fields.string('role') ?? DEFAULT_ROLE;
  const role = ROLES.get(roleName);
  const at = fields.scalar('role') ?? part.mark;
  const granted = (name: string): ToolGrant => ({ name, traits: lowering.toolTraits(name), at, role: roleName });
  const budget = quantityOf(inspected, 'tool_budget') ?? DEFAULT_BUDGET;
  return {
    tools: fields.has('tools') ? lowering.writtenTools(part) : (role?.tools.map(granted) ?? NONE),
    toolBudget: budget.value === 0 && role ? { value: role.budget } : budget,
    timeout: quantityOf(inspected, 'timeout_seconds') ?? quantityOf(inspected, 'timeout') ?? AGENT_TIMEOUT,
  };
}

function computeResources(inspected: Inspected, lowering: Lowering): Resources {
  const { part, fields } = inspected;
  const constraints = fields.map('constraints');
  return {
    tools: lowering.writtenTools(part).map((tool) => extend(tool, { denial: denialByList(tool, constraints) })),
    timeout: quantityOf(inspected, 'timeout', constraints) ?? quantityOf(inspected, 'timeout') ?? COMPUTE_TIMEOUT,
    fileAccess: fileAccessOf(fields, ['inputs', 'input_mapping']),
  };
}

function hitlResources(inspected: Inspected): Resources {
  return { humanGate: gateOf(inspected.fields), timeout: quantityOf(inspected, 'timeout') ?? HITL_TIMEOUT };
}
