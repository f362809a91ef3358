import type { ToolCatalogue, ToolTraits } from '../../workflow/tools';
import { VICTOR_TOOL_ALIASES, VICTOR_TOOLS } from '../common/victor-tools';

const SHELL: ToolTraits = { privileged: true, destructive: true, shell: true };
const WEB: ToolTraits = { network: true, untrusted: true };

/** The names here that stand for one of Victor's tools. */
export const GRAPH_TOOL_SYNONYMS = { ...VICTOR_TOOL_ALIASES, bash_execute: 'shell', system_command: 'shell' };

/** The format's own names, beside Victor's and their aliases. */
export const GRAPH_TOOLS: ToolCatalogue = new Map<string, ToolTraits>([
  ...VICTOR_TOOLS,
  ...Object.entries(VICTOR_TOOL_ALIASES).map(([alias, name]) => [alias, VICTOR_TOOLS.get(name) ?? {}] as const),
  ['bash_execute', SHELL],
  ['system_command', SHELL],
  ['file_read', {}],
  ['file_write', { destructive: true, writes: true }],
  ['file_delete', { privileged: true, destructive: true, deletes: 'mainly' }],
  ['file_system_modify', { destructive: true, writes: true, deletes: 'mainly' }],
  ['api_call', WEB],
  ['fetch_url', WEB],
]);
