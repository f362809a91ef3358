import { describe, expect, it } from 'vitest';
import { subjectOf } from '../../server/src/approval/fingerprint';
import { diagramsOf } from '../../server/src/approval/structure';
import { analyse } from '../support/checking';
import { RISKY, VERITAS } from './support';

/** The marked nodes of each workflow, from a version that was approved to the present one. */
async function marks(before: Parameters<typeof analyse>, after: Parameters<typeof analyse>) {
  const diagrams = diagramsOf(await analyse(...after), subjectOf(await analyse(...before)));
  return diagrams.map(({ nodes }) => nodes.flatMap(({ label, change }) => (change ? `${change} ${label}` : [])));
}

describe('the review’s diagram', () => {
  it('shows the nodes that came and went', async () => {
    const [found] = await marks([RISKY], [RISKY.replaceAll('deploy', 'publish')]);
    expect(found).toEqual(['added publish', 'added end', 'removed deploy', 'removed end']);
  });

  it('marks a step whose agent gained a tool', async () => {
    expect(await marks([VERITAS], [VERITAS.replace('exec]', 'exec, Write]')])).toEqual([['changed build']]);
  });

  it('marks only the workflow whose `$ref` target changed', async () => {
    const text = `workflows:
  own:
    nodes: [{ id: ask, type: hitl, prompt: Go on., context_keys: [] }]
  shared:
    nodes: [{ $ref: "./nodes.yaml#ask" }]
`;
    const target = (more: string) => ({
      files: { 'nodes.yaml': `nodes: [{ id: ask, type: hitl, prompt: Go.${more} }]` },
    });
    expect(await marks([text, target('')], [text, target('')])).toEqual([[], []]);
    expect(await marks([text, target('')], [text, target(', timeout: 60')])).toEqual([[], ['changed ask']]);
  });
});
