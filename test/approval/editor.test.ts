import { describe, expect, it } from 'vitest';
import { chainOf } from '../editor/workflows';
import { uriOf } from '../support/language-client';
import { startServer } from '../support/language-server';
import { PLAIN, projectWith, RISKY } from './support';

async function editing(text: string) {
  const project = projectWith(text);
  const client = await startServer([project.folder]);
  const uri = uriOf(project.path);
  const diagnostics = await client.open(uri, text);
  const lenses = async () => {
    const all: any[] = await client.request('textDocument/codeLens', { textDocument: { uri } });
    return all.filter(({ command }) => command.command === 'flowvet.review').map(({ command }) => command.title);
  };
  const review = () => client.request('flowvet/review', { uri });
  const decide = async (decision: string, reason = '') =>
    client.request('flowvet/decide', { uri, decision, reason, by: 'auditor', reviewed: (await review()).fingerprint });
  return { project, client, uri, diagnostics, lenses, review, decide };
}

describe('the language server', () => {
  it('shows needed, approved, stale and rejected, and no warning for any', async () => {
    const { project, client, uri, diagnostics, lenses, review, decide } = await editing(RISKY);
    expect(diagnostics.map(({ severity }) => severity)).toEqual([3]);
    expect(await lenses()).toEqual(['Approval needed']);
    expect(await decide('approved')).toBe('recorded');
    expect(await lenses()).toEqual(['Approved']);

    await client.replace(uri, '[grep]', '[grep, shell]');
    expect(await lenses()).toEqual(['Approval stale']);
    const { comparison, diagrams } = await review();
    expect(comparison.changes).toEqual(['`deploy` gained `shell` in `tools`']);
    expect(diagrams[0].nodes.filter(({ change }: any) => change)).toMatchObject([{ id: 'deploy', change: 'changed' }]);

    await expect(decide('approved')).rejects.toThrow(/^flow.yaml on disk is not what was reviewed/);
    project.write(client.document(uri).getText());
    await decide('rejected', 'Too wide.');
    expect(await lenses()).toEqual(['Rejected']);
  });

  it('has no lens on a workflow that needs nothing', async () => {
    expect(await (await editing(PLAIN)).lenses()).toEqual([]);
  });

  it('follows the records on disk', async () => {
    const { project, client, lenses } = await editing(RISKY);
    expect(await lenses()).toEqual(['Approval needed']);
    const { path } = await project.approve();
    project.write('{', '.flowvet/approvals/flow.yaml/stray.json');
    await client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(path), type: 1 }] });
    expect(await lenses()).toEqual(['Approved (1 record cannot be read)']);
  });

  it('answers for a large file as it is once the typing has paused', async () => {
    const { project, client, uri, lenses, review } = await editing(chainOf(400));
    await project.approve();
    const asked = lenses();
    await client.replace(uri, 'id: step_300,', 'id: step_300, tools: [shell],');
    expect(await asked).toEqual(['Approval stale']);
    const [{ nodes, omitted }] = (await review()).diagrams;
    expect(omitted).toBeGreaterThan(0);
    expect(nodes).toContainEqual(expect.objectContaining({ id: 'step_300', change: 'changed' }));
  });

  it('asks for an unsaved buffer to be saved', async () => {
    const client = await startServer();
    const uri = 'untitled:Untitled-1';
    await client.open(uri, RISKY);
    const { fingerprint } = await client.request('flowvet/review', { uri });
    const deciding = client.request('flowvet/decide', { uri, decision: 'approved', reason: '', reviewed: fingerprint });
    await expect(deciding).rejects.toThrow('Save the workflow as a file first');
  });
});
