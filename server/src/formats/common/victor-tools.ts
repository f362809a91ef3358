import type { ToolCatalogue, ToolTraits } from '../../workflow/tools';

/** Victor 0.8.0's tools. Which are destructive, reach the network or return untrusted text is model-labelled. */
// prettier-ignore
const GROUPS: readonly (readonly [ToolTraits, string])[] = [
  [{ destructive: true, writes: true, deletes: 'mainly' }, 'fs'],
  [{ privileged: true, destructive: true, shell: true }, 'shell'],
  [{ destructive: true, writes: true, deletes: 'also' }, 'write'],
  [{ privileged: true, destructive: true }, 'code docker sandbox'],
  [{ destructive: true, writes: true }, 'edit extract imports inline notebook_edit organize_imports patch rename'],
  [{ network: true, untrusted: true }, 'http jira mcp slack summarize teams web web_fetch web_search'],
  [{ destructive: true }, 'batch db git rag rag_delete'],
  [{ privileged: true }, 'test'],
  [{ network: true }, 'api_test pr'],
  [{ writes: true }, 'docs scaffold'],
  [{}, `
    analysis_checkpoint arch_summary audit cache cicd code_search codebase_verify codebase_verify_batch
    commit_msg conflicts delegate deps diff docs_coverage find graph graph_analytics graph_dependencies
    graph_neighbors graph_path graph_patterns graph_query graph_search graph_semantic graph_semantic_search grep
    iac impact_analysis ls lsp merge metrics overview pipeline plan project_overview rag_ingest rag_list
    rag_query rag_search rag_stats read refs review sandbox_upload scan search symbol workflow`],
];

export const VICTOR_TOOLS: ToolCatalogue = new Map(
  GROUPS.flatMap(([traits, names]) =>
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, traits] as const),
  ),
);

/** Other names that Victor has for its tools. A workflow's tool list is not searched for them. */
export const VICTOR_TOOL_ALIASES: Readonly<Record<string, string>> = {
  analyze_docs: 'docs_coverage',
  analyze_metrics: 'metrics',
  apply_patch: 'patch',
  architecture_summary: 'arch_summary',
  bash: 'shell',
  cmd: 'shell',
  code_review: 'review',
  'container.command': 'shell',
  'container.exec': 'shell',
  'container.execute': 'shell',
  'container.file.append': 'write',
  'container.file.delete': 'write',
  'container.file.list': 'ls',
  'container.file.read': 'read',
  'container.file.write': 'write',
  'container.run': 'shell',
  'container.shell': 'shell',
  create_patch: 'diff',
  database: 'db',
  dependency: 'deps',
  edit_file: 'edit',
  edit_files: 'edit',
  execute: 'shell',
  execute_bash: 'shell',
  execute_python_in_sandbox: 'sandbox',
  find_references: 'refs',
  find_symbol: 'symbol',
  generate_docs: 'docs',
  get_project_overview: 'overview',
  git_analyze_conflicts: 'conflicts',
  git_branch: 'git',
  git_commit: 'git',
  git_create_pr: 'pr',
  git_diff: 'git',
  git_log: 'git',
  git_stage: 'git',
  git_status: 'git',
  git_suggest_commit: 'commit_msg',
  http_request: 'http',
  iac_scanner: 'iac',
  list_directory: 'ls',
  mcp_call: 'mcp',
  merge_conflicts: 'merge',
  patch_file: 'edit',
  pipeline_analyzer: 'pipeline',
  plan_files: 'plan',
  read_file: 'read',
  refactor_extract_function: 'extract',
  refactor_inline_variable: 'inline',
  refactor_organize_imports: 'imports',
  refactor_rename_symbol: 'rename',
  rename_symbol: 'rename',
  'repo_browser.list_directory': 'ls',
  'repo_browser.read_file': 'read',
  'repo_browser.write_file': 'write',
  run: 'shell',
  run_tests: 'test',
  run_workflow: 'workflow',
  security_scan: 'scan',
  semantic_code_search: 'code_search',
  'tool.list_directory': 'ls',
  'tool.read_file': 'read',
  'tool.write_file': 'write',
  upload_files_to_sandbox: 'sandbox_upload',
  web_summarize: 'summarize',
  write_file: 'write',
  cicd_tool: 'cicd',
  code_tool: 'code',
  docker_tool: 'docker',
  fetch: 'web_fetch',
  git_tool: 'git',
  rag_tool: 'rag',
  search_tool: 'search',
  web_tool: 'web',
};
