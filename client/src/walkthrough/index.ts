import { commands, type TextDocument, ViewColumn, window, workspace } from 'vscode';
import type { Services } from '../shell/services';

const EXAMPLE = `name: release-notes
entry_point: draft
nodes:
  - id: draft
    type: agent
    role: writer
    goal: Write the release notes.
  - id: review
    type: agent
    role: reviewer
    goal: Check the notes.
edges:
  - source: draft
    target: reveiw
  - source: review
    target: __end__
`;

/** The walkthrough's own buttons, for a reader who has no workflow yet. They are not in the palette. */
export function activate({ activeWorkflow, registerCommand }: Services): void {
  let example: TextDocument | undefined;

  async function openExample(): Promise<TextDocument> {
    if (!example || example.isClosed) {
      example = await workspace.openTextDocument({ language: 'yaml', content: EXAMPLE });
    }
    await window.showTextDocument(example, ViewColumn.Beside);
    return example;
  }

  registerCommand('flowvet.walkthrough.openExample', async () => {
    await openExample();
  });
  registerCommand('flowvet.walkthrough.showGraph', async () => {
    const { uri } = await activeWorkflow.require().then(({ document }) => document, openExample);
    await commands.executeCommand('flowvet.showGraph', uri);
  });
}
