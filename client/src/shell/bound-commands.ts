import { type Command, commands, Disposable } from 'vscode';

/** Enough for the open menu and for many requests after it. */
const MOST_BOUND = 500;

/**
 * VS Code forgets the arguments of a code action's command whenever it asks for actions again, even under an open
 * menu, and the click then fails with "Actual command not found". A command without arguments survives that.
 */
export class BoundCommands implements Disposable {
  private readonly registered: Disposable[] = [];
  private count = 0;

  /** A command that takes no arguments and does the same. */
  bind({ command, arguments: args = [], ...shown }: Command): Command {
    const id = `_${command}.${++this.count}`;
    this.registered.push(commands.registerCommand(id, () => commands.executeCommand(command, ...(args as unknown[]))));
    if (this.registered.length > MOST_BOUND) this.registered.shift()?.dispose();
    return { ...shown, command: id };
  }

  dispose(): void {
    Disposable.from(...this.registered).dispose();
  }
}
