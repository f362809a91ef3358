import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const THEMES = {
  light: 'Light Modern',
  dark: 'Dark Modern',
  'high-contrast': 'Default High Contrast',
};

/** Keeps dialogs, tips and chat out of the way of a test. */
const QUIET = {
  'security.workspace.trust.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'editor.scrollBeyondLastLine': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'telemetry.telemetryLevel': 'off',
};

export function writeText(path: string, text: string | Uint8Array) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export function writeSettings(dataFolder: string, settings: Record<string, unknown> = {}) {
  // A remote window reads machine-scoped settings from a file of their own.
  for (const scope of ['User', 'Machine']) {
    writeText(join(dataFolder, scope, 'settings.json'), JSON.stringify({ ...QUIET, ...settings }));
  }
}

/** Makes a workspace file with these subfolders of `folder` as its roots, and returns its path. */
export function writeWorkspace(folder: string, roots: string[]) {
  for (const root of roots) mkdirSync(join(folder, root), { recursive: true });
  const path = join(folder, 'test.code-workspace');
  writeText(path, JSON.stringify({ folders: roots.map((root) => ({ path: root })) }));
  return path;
}
