import { Fields } from '../../syntax/fields';
import { extend, type Inspected, type Lowering, quantityOf } from '../../workflow/lowering';
import type { Quantity } from '../../workflow/model';
import type { ToolGrant } from '../../workflow/tools';
import { denialByList } from '../common/node-traits';
import { DEFAULT_TOOL_BUDGET } from './schema';

const DEFAULT_BUDGET: Quantity = { value: DEFAULT_TOOL_BUDGET };

export const teamOf = (node: Fields): Fields[] =>
  node.elements('members').map(({ value }) => new Fields(value, node.dialect));

export function toolsOf({ part, fields }: Inspected, lowering: Lowering): ToolGrant[] {
  return lowering
    .writtenTools(part)
    .map((tool) => extend(tool, { denial: denialOf(tool, fields) ?? memberDenialOf(tool, fields) }));
}

export function budgetOf(inspected: Inspected, type: string | undefined): Quantity | undefined {
  if (type === 'agent') return quantityOf(inspected, 'tool_budget') ?? DEFAULT_BUDGET;
  if (type !== 'team') return undefined;
  return quantityOf(inspected, 'total_tool_budget') ?? quantityOf(inspected, 'tool_budget') ?? membersBudget(inspected);
}

/** Nothing, unless every member has a budget of its own. */
function membersBudget(team: Inspected): Quantity | undefined {
  let total = 0;
  for (const member of teamOf(team.fields)) {
    const budget = quantityOf(team, 'tool_budget', member);
    if (!budget) return undefined;
    total += budget.value;
  }
  return { value: total };
}

/** A team's member is bound by its own constraints too. */
function memberDenialOf(tool: ToolGrant, team: Fields): ToolGrant['denial'] {
  const holder = teamOf(team).find((member) => member.scalars('tools').some((name) => name === tool.written?.scalar));
  return holder && denialOf(tool, holder);
}

function denialOf(tool: ToolGrant, holder: Fields): ToolGrant['denial'] {
  const { traits } = tool;
  const constraints = holder.map('constraints');
  const denied = (key: string, reason: string): ToolGrant['denial'] => {
    const at = constraints.entry(key)?.key;
    return at && { at, reason };
  };
  if (traits?.network && constraints.value('network_allowed') === false)
    return denied('network_allowed', 'this node may not use the network');
  if ((traits?.writes ?? traits?.deletes) && constraints.value('write_allowed') === false)
    return denied('write_allowed', 'this node may not change files');
  return denialByList(tool, constraints);
}
