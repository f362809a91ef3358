import { CancellationError, Uri, window } from 'vscode';

/** Escape ends the whole command, quietly. */
export function given<T>(answer: T | undefined): T {
  if (answer === undefined) throw new CancellationError();
  return answer;
}

export async function askForContext(): Promise<object | undefined> {
  const text = await window.showInputBox({
    title: 'Resume with context',
    prompt: 'Names to set before the step is tried again, as JSON. Leave it empty for none.',
    placeHolder: '{"decision": "yes"}',
    ignoreFocusOut: true,
    validateInput: (typed) => (typed.trim() === '' || objectIn(typed) ? undefined : 'It must be a JSON object.'),
  });
  return objectIn(given(text));
}

export async function askForDataFile(title: string, near: string | undefined): Promise<string> {
  const filters = { 'YAML or JSON': ['yml', 'yaml', 'json'] };
  const picked = await window.showOpenDialog({ title, defaultUri: near ? Uri.file(near) : undefined, filters });
  return given(picked?.[0]).fsPath;
}

function objectIn(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
