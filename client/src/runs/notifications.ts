import { type Disposable, window } from 'vscode';
import { ACTION_TITLES } from '../../../server/src/lsp/protocol/run-view';
import type { ListedRun } from '../../../server/src/lsp/protocol/runs';
import { plainMessage, showingErrors } from '../shell/errors';
import type { RunCommands } from './commands';
import type { KnownRuns } from './known-runs';

/** A busy server may hold dozens of blocked runs, which the Runs view lists. */
const MAX_AT_ONCE = 3;

/** Tells the user once about each time that a run blocks. */
export function announceBlocks(runs: KnownRuns, commands: RunCommands): Disposable {
  let announced = new Set<string>();
  return runs.onDidChange(() => {
    const blocked = runs.all.filter(({ run }) => run.block);
    const fresh = blocked.filter((listed) => !announced.has(keyOf(listed)));
    announced = new Set(blocked.map(keyOf));
    for (const listed of fresh.slice(0, MAX_AT_ONCE)) void showingErrors(announce)(listed, commands);
  });
}

function keyOf({ run }: ListedRun): string {
  return JSON.stringify([run.id, run.block?.step, run.block?.since]);
}

async function announce(listed: ListedRun, commands: RunCommands): Promise<void> {
  const { workflow, block, actions } = listed.run;
  const offered = actions.includes('approve') ? (['approve', 'reject'] as const) : (['resume'] as const);
  const buttons = [
    { title: 'Show Run', action: undefined },
    ...offered.map((action) => ({ title: ACTION_TITLES[action], action })),
  ];
  const text = plainMessage(`${workflow} is blocked at "${block?.step ?? ''}": ${block?.message ?? ''}`);
  const clicked = await window.showWarningMessage(text, ...buttons);
  if (clicked) await (clicked.action ? commands.answer(listed, clicked.action) : commands.show(listed));
}
