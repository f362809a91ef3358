import { CodeActionKind, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { isConfigurationPath } from '../project/open-workflow';
import { UserError } from '../workflow/user-error';
import { quote } from '../workflow/wording';
import type { Feature } from './feature';
import {
  closeNotification,
  editsRequest,
  previewRequest,
  REFINE_COMMAND,
  type RefineCommandOptions,
  refineRequest,
  useModelRequest,
} from './protocol/refine';
import type { Refinements } from './refine/refinements';

export const refine: Feature = {
  register(server) {
    const { connection } = server;
    let loaded: Promise<Refinements> | undefined;
    const load = (): Promise<Refinements> =>
      (loaded ??= import('./refine/refinements').then(({ Refinements }) => new Refinements(server)));
    const answer = <T>(work: (all: Refinements) => T | Promise<T>): Promise<T> => plainly(load().then(work));
    connection.onRequest(useModelRequest, async (setup) => (await load()).useModel(setup));
    connection.onRequest(refineRequest, (params, cancelled) => answer((all) => all.run(params, cancelled)));
    connection.onRequest(previewRequest, (selection) => answer((all) => all.preview(selection)));
    connection.onRequest(editsRequest, (selection) => answer((all) => all.edits(selection)));
    connection.onNotification(closeNotification, async ({ session }) => (await load()).close(session));
  },

  codeActions({ rule, severity, at }, document) {
    if (severity === 'info' || isConfigurationPath(document.path ?? '')) return [];
    const title = `Refine ${quote(rule)} with a model`;
    const options: RefineCommandOptions = { only: { rule, range: document.rangeOf(at) } };
    const command = { title, command: REFINE_COMMAND, arguments: [document.uri, options] };
    return [{ title, kind: CodeActionKind.QuickFix, command }];
  },
};

/** Any other error reaches the client wrapped in the name of the request. */
async function plainly<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
