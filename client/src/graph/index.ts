import type { Services } from '../shell/services';
import { GraphPanel } from './graph-panel';

export function activate(services: Services): void {
  let panel: GraphPanel | undefined;
  services.registerCommand('flowvet.showGraph', async (target?: unknown) => {
    const { document } = await services.activeWorkflow.require(target);
    panel ??= new GraphPanel(services, document, () => (panel = undefined));
    await panel.reveal(document);
  });
}
