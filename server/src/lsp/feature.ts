import type { CodeAction, CodeLens, Connection, ServerCapabilities } from 'vscode-languageserver';
import type { Finding } from '../workflow/finding';
import type { OpenDocument } from './open-document';
import type { Workspace } from './workspace';

export interface Server {
  readonly connection: Connection;
  readonly workspace: Workspace;
  /** Asks the client to fetch the code lenses again. */
  readonly refreshLenses: () => void;
}

/** One part of the server. Whatever is heavy, it loads when a request first needs it. */
export interface Feature {
  readonly capabilities?: ServerCapabilities;
  register?(server: Server): void;
  codeLenses?(document: OpenDocument, server: Server): CodeLens[] | Promise<CodeLens[]>;
  /** Offered after a finding's own fixes, and before its suppression. */
  codeActions?(finding: Finding, document: OpenDocument, server: Server): CodeAction[];
}
