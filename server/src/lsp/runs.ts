import type { Feature } from './feature';
import {
  changeServerRunRequest,
  localRunsRequest,
  serverRunsRequest,
  serverWorkflowsRequest,
  showRunRequest,
  stepRangesRequest,
  useKanbanRequest,
} from './protocol/runs';
import type { RunsService } from './runs-service';

export const runs: Feature = {
  register({ connection, workspace }) {
    let loading: Promise<RunsService> | undefined;
    const service = (): Promise<RunsService> =>
      (loading ??= import('./runs-service').then(({ RunsService }) => new RunsService()));

    connection.onRequest(localRunsRequest, async (params) => (await service()).localRuns(params));
    connection.onRequest(showRunRequest, async (params) => (await service()).show(params));
    connection.onRequest(useKanbanRequest, async (server) => (await service()).useKanban(server));
    connection.onRequest(serverRunsRequest, async () => (await service()).serverRuns());
    connection.onRequest(serverWorkflowsRequest, async () => (await service()).serverWorkflows());
    connection.onRequest(changeServerRunRequest, async (change) => (await service()).changeOnServer(change));
    connection.onRequest(stepRangesRequest, async ({ uri }) => {
      const { canRun } = await import('../run/runnable');
      const document = await workspace.workflow(uri);
      if (!document || !canRun(document.analysis)) return null;
      const nodes = document.analysis.file?.workflows[0]?.nodes ?? [];
      return nodes.flatMap(({ id, type, mark }) => (id ? { id: id.text, type, range: document.rangeOf(mark) } : []));
    });
  },
};
