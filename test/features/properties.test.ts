import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Analysis } from '../../server/src/check/analysis';
import { completionAt } from '../../server/src/features/completion';
import { hintsIn } from '../../server/src/features/hints';
import { hoverAt } from '../../server/src/features/hover';
import { definitionsAt, referencesAt } from '../../server/src/features/navigation';
import { type Heading, outlineOf } from '../../server/src/features/outline';
import { rename } from '../../server/src/features/rename';
import { applyEdits } from '../../server/src/syntax/edit/text-edit';
import { startOf } from '../../server/src/syntax/tree';
import { UserError } from '../../server/src/workflow/user-error';
import { GRAPH, VERITAS, VICTOR } from './workflows';

/** The edges, who feeds whom, and each finding's line: all that a name must not matter to. */
function meaningOf(analysis: Analysis) {
  const lineOf = (offset: number) => analysis.text.slice(0, offset).split('\n').length;
  return {
    workflows: analysis.file?.workflows.map(({ flow, nodes }) => ({
      entry: flow.entry,
      edges: flow.edges.map(({ from, to, origin, link }) => [from, to, origin, link.kind, link.dead]),
      feeds: nodes.map(({ consumes }) =>
        consumes.map(({ text }) => nodes.map(({ produces }) => produces.some((name) => name.text === text))),
      ),
    })),
    findings: analysis.findings.map(({ rule, severity, at }) => [rule, severity, lineOf(startOf(at))]),
  };
}

const AWKWARD = [
  'true',
  'no',
  '1',
  '010',
  'null',
  'a-b',
  'é',
  'task',
  'steps',
  'and',
  'in',
  'default',
  '__end__',
  'plan',
  'patch',
];
const newName = fc.oneof(fc.constantFrom(...AWKWARD), fc.stringMatching(/^[a-z_][a-z0-9_]{2,10}$/));

describe.each([
  ['graph', GRAPH, GRAPH.replace('max_iterations: 5\n', '').replace('$ctx.patch', '$ctx.absent')],
  ['victor', VICTOR, VICTOR.replace('"true"', 'again').replace('{{plan}}', '{plan}')],
  ['veritas', VERITAS, VERITAS.replace('context: full', 'context: minimal').replace('steps.build', 'build')],
])('%s', (_, sound, faulty) => {
  test('a rename never changes the graph or the findings', () => {
    let done = 0;
    const property = fc.property(fc.constantFrom(sound, faulty), fc.nat(), newName, (text, pick, name) => {
      const before = new Analysis(text);
      const names = before.file!.parts.flatMap((part) => part.names);
      const offset = startOf(names[pick % names.length]!.at);
      let edits;
      try {
        edits = rename(before, offset, name).flatMap((file) => file.edits);
      } catch (error) {
        if (error instanceof UserError) return;
        throw error;
      }
      if (edits.length > 0) done++;
      expect(meaningOf(new Analysis(applyEdits(text, edits)))).toEqual(meaningOf(before));
    });
    fc.assert(property, { seed: 9, numRuns: 150 });
    expect(done).toBeGreaterThan(50);
  });

  test('every feature answers within the text, however it is broken', () => {
    const junk = fc.constantFrom('', '"', '[', '{{', ': ', '\n', '\t', '- ', '*x', '\n<<<<<<< a\n');
    const property = fc.property(fc.nat(sound.length), fc.nat(40), junk, (offset, cut, typed) => {
      const analysis = new Analysis(sound.slice(0, offset) + typed + sound.slice(offset + cut));
      const flat = (heading: Heading): Heading[] => [heading, ...heading.children.flatMap(flat)];
      const headings = outlineOf(analysis).flatMap(flat);
      const extents = [
        completionAt(analysis, offset + typed.length),
        ...[hoverAt(analysis, offset) ?? []].flat(),
        ...definitionsAt(analysis, offset).filter((target) => 'start' in target),
        ...referencesAt(analysis, offset),
        ...hintsIn(analysis, { start: 0, end: Infinity }).map((hint) => ({ start: hint.offset, end: hint.offset })),
        ...headings.map(({ whole }) => whole),
      ];
      expect(extents.filter(({ start, end }) => !(start >= 0 && start <= end && end <= analysis.text.length))).toEqual(
        [],
      );
      expect(headings.filter(({ whole, mark }) => mark.start < whole.start || mark.end > whole.end)).toEqual([]);
    });
    fc.assert(property, { seed: 9, numRuns: 100 });
  });
});
