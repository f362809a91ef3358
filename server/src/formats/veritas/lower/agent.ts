import type { Element } from '../../../syntax/tree';
import type { Lowering } from '../../../workflow/lowering';
import type { ToolGrant } from '../../../workflow/tools';
import { quote } from '../../../workflow/wording';
import { isSkill, policyName, TOOLS, toolsAllowedTo } from '../kanban/policies';
import { providerOf } from '../kanban/providers';
import type { Agent, VeritasPart } from '../model';
import { agentSchema } from '../schema/agent';
import { inspect } from './inspect';

export function lowerAgent(element: Element, lowering: Lowering): Agent {
  const part = inspect(lowering, 'agent', agentSchema(), element);
  const declared = lowering.facts.declared.role?.names;
  return {
    ...part,
    names: part.names.map((name) =>
      name.namespace === 'role' && !declared?.has(name.text) ? { ...name, text: policyName(name.text) } : name,
    ),
    tools: part.fields.has('tools') ? listedTools(part, lowering) : policyTools(part, lowering),
    provider: providerOf(part.fields),
  };
}

function listedTools(agent: VeritasPart, lowering: Lowering): ToolGrant[] {
  const role = agent.fields.scalar('role');
  const allowed = toolsAllowedTo(role?.text);
  return lowering.writtenTools(agent).map((tool) => {
    if (isSkill(tool.name)) return { ...tool, traits: tool.traits ?? {} };
    // A tool that nobody knows has its own finding.
    if (!role || !allowed || !tool.traits || allowed.includes(tool.name)) return tool;
    return {
      ...tool,
      denial: { at: role, reason: `the default policy for the role ${quote(role.text)} does not allow it` },
    };
  });
}

function policyTools({ fields, mark }: VeritasPart, lowering: Lowering): ToolGrant[] {
  const role = fields.scalar('role');
  // Every policy allows the web, so that alone is no sign that an agent passes on what strangers wrote.
  const isForResearch = policyName(role?.text ?? '') === 'researcher';
  return (toolsAllowedTo(role?.text) ?? [...TOOLS.keys()]).map((name) => {
    const traits = lowering.toolTraits(name);
    return {
      name,
      traits: isForResearch ? traits : { ...traits, untrusted: false },
      at: role ?? mark,
      role: role?.text,
    };
  });
}
