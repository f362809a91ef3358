import { EventEmitter } from 'vscode';
import { approvalsChanged } from '../../../server/src/lsp/protocol/approval';
import type { Services } from '../shell/services';
import { ReviewPanel } from './review-panel';
import { showApproval } from './status-bar';

export function activate(services: Services): void {
  const changes = new EventEmitter<void>();
  services.context.subscriptions.push(
    changes,
    services.client.onNotification(approvalsChanged, () => changes.fire()),
    showApproval(services, changes.event),
  );

  const panels = new Map<string, ReviewPanel>();
  services.registerCommand('flowvet.review', async (target?: unknown) => {
    const { uri } = (await services.activeWorkflow.require(target)).document;
    const key = uri.toString();
    const panel = panels.get(key) ?? new ReviewPanel(services, uri, changes.event, () => panels.delete(key));
    panels.set(key, panel);
    await panel.reveal();
  });
}
