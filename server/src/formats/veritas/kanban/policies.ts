import type { ToolCatalogue, ToolTraits } from '../../../workflow/tools';

const WEB: ToolTraits = { network: true, untrusted: true };

export const TOOLS: ToolCatalogue = new Map<string, ToolTraits>([
  ['Read', {}],
  ['Write', { writes: true, destructive: true }],
  ['Edit', { writes: true, destructive: true }],
  ['exec', { privileged: true, destructive: true, shell: true }],
  ['web_search', WEB],
  ['web_fetch', WEB],
  ['browser', WEB],
  ['message', { network: true }],
  ...[
    'image',
    'nodes',
    'cron',
    'tts',
    'memory_search',
    'memory_get',
    'sessions_spawn',
    'sessions_send',
    'sessions_list',
    'sessions_history',
    'session_status',
  ].map((name) => [name, {}] as const),
]);

const PLANNER = ['Read', 'web_search', 'web_fetch', 'browser', 'image', 'nodes'];
const RESEARCHER = ['Read', 'web_search', 'web_fetch', 'browser', 'image', 'memory_search', 'memory_get'];
const SESSIONS = ['sessions_spawn', 'sessions_send', 'sessions_list', 'sessions_history', 'session_status'];

/** What the default policies allow. No policy allows a tool that it also denies, so the denials add nothing. */
const ALLOWED = new Map<string, readonly string[]>([
  ['planner', PLANNER],
  ['reviewer', [...PLANNER, 'exec']],
  ['tester', [...PLANNER, 'exec']],
  ['researcher', RESEARCHER],
  ['orchestrator', [...RESEARCHER, 'message', 'cron', 'nodes', ...SESSIONS]],
  ['content-writer', [...RESEARCHER, 'Write', 'Edit', 'tts']],
  ['intern', RESEARCHER.filter((tool) => tool !== 'browser')],
]);

export const ROLES = [...ALLOWED.keys(), 'developer', 'deployer'];

export const policyName = (role: string): string => role.trim().toLowerCase();

/** Nothing, for a role that may use any tool. One without a policy may. */
export const toolsAllowedTo = (role: string | undefined): readonly string[] | undefined =>
  ALLOWED.get(policyName(role ?? ''));

/** An entry of `tools` that names one of the server's skills. */
export const isSkill = (tool: string): boolean => /^skill[:/]/.test(tool);
