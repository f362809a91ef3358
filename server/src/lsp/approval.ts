import { once } from '../base/once';
import type { ApprovalDesk } from './approval-desk';
import type { Feature, Server } from './feature';
import { approvalsChanged, decideRequest, reviewRequest, standingRequest } from './protocol/approval';
import { plainly } from './refusal';

const desks = new WeakMap<Server, () => Promise<ApprovalDesk>>();

/** The approval lens, and the requests of the status bar and the review panel. */
export const approval: Feature = {
  register(server) {
    const { connection, workspace, refreshLenses } = server;
    const desk = once(async () => new (await import('./approval-desk')).ApprovalDesk(workspace));
    desks.set(server, desk);
    connection.onRequest(standingRequest, async ({ uri }) => (await (await desk()).standing(uri)) ?? null);
    connection.onRequest(reviewRequest, async ({ uri }) => (await (await desk()).review(uri)) ?? null);
    connection.onRequest(decideRequest, (params) => plainly(async () => (await desk()).decide(params)));
    workspace.onFilesChanged(() => {
      refreshLenses();
      void connection.sendNotification(approvalsChanged);
    });
  },

  async codeLenses({ uri }, server) {
    return (await desks.get(server)?.())?.lenses(uri) ?? [];
  },
};
