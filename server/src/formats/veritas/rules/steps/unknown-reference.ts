import { removeMember } from '../../../../syntax/edit/remove';
import { unsafeFix } from '../../../../workflow/finding';
import { type Name, nameOf } from '../../../../workflow/name';
import { Speller } from '../../../../workflow/spelling';
import { quote } from '../../../../workflow/wording';
import type { VeritasRule } from '../../model';
import { ANNOUNCE, PLAN, veritasExample } from '../example';
import { didYouMean, spellingFix } from '../spelling-fix';

export const unknownReference: VeritasRule = {
  id: 'unknown-reference',
  layer: 'structure',
  severity: 'warning',
  summary: '`includeOutputsFrom`, `output.schema` or `dependsOn` names something that does not exist.',
  explanation: 'The loader checks none of them. `includeOutputsFrom` takes the ids of steps, and not their names.',
  example: veritasExample({
    steps: `${PLAN}${ANNOUNCE}
    input: Announce the release.
    session:
      context: custom
<      includeOutputsFrom: [«plans»]
>      includeOutputsFrom: [plan]`,
  }),
  workflow({ steps, frame }, { report }) {
    const check = (names: readonly Name[], ids: Iterable<string>, noun: string, consequence: string): void => {
      if (names.length === 0) return;
      const known = new Set(ids);
      const speller = new Speller(known);
      for (const name of names.filter(({ text }) => !known.has(text))) {
        const [meant, { parent }] = [speller.nearest(name.text), name.scalar];
        report({
          at: name.at,
          message: `There is no ${noun} ${quote(name.text)}.`,
          consequence,
          suggestion: didYouMean(meant),
          fixes: () => [spellingFix(name, meant), parent && unsafeFix('Remove the reference', removeMember(parent))],
        });
      }
    };

    const included = steps.flatMap(({ fields }) =>
      fields
        .map('session')
        .scalars('includeOutputsFrom')
        .map((scalar) => nameOf(scalar, 'node', fields.dialect)),
    );
    check(
      included,
      steps.flatMap(({ id }) => id?.text ?? []),
      'step with the id',
      'Nothing is included for it.',
    );
    const schemas = steps.flatMap(({ names }) => names.filter(({ namespace }) => namespace === 'schema'));
    check(schemas, frame.fields.map('schemas').entries.keys(), 'schema', 'The output cannot be validated.');
    if (frame.fields.map('pipeline').string('mode') !== 'orchestrated') return;
    const roles = frame.names.filter(({ namespace }) => namespace === 'pipelineRole');
    const roleIds = roles.flatMap(({ defines, text }) => (defines ? [text] : []));
    check(roles, roleIds, 'pipeline role', 'The file loads, but fails the server’s lint.');
  },
};
