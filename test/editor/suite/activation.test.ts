import assert from 'node:assert/strict';
import { commands, extensions } from 'vscode';

describe('the packaged extension', () => {
  it('activates', async () => {
    const extension = extensions.getExtension('flowvet.flowvet')!;
    await extension.activate();
    assert.ok(extension.isActive);
    assert.ok((await commands.getCommands()).length > 0);
  });
});
