import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Document, isCollection, isMap, isScalar, parse, type Scalar, visit } from 'yaml';
import { changesBetween, fingerprintOf, subjectOf } from '../../server/src/approval/fingerprint';
import { Analysis } from '../../server/src/check/analysis';
import { projectWith, RISKY, VERITAS, VICTOR } from './support';

const RUNS = { seed: 5, numRuns: 150 };

const subject = (text: string) => subjectOf(new Analysis(text));
const fingerprint = (text: string) => fingerprintOf(subject(text));

const words = fc.oneof(
  fc.constantFrom(
    '',
    'yes',
    'null',
    '1',
    '1.0',
    '010',
    'a: b',
    '# no comment',
    ' a',
    'a\nb',
    'a\nb\n',
    '😀',
    '!x',
    '__proto__',
  ),
  fc.string({ maxLength: 8 }),
);
const scalars = fc.oneof(words, fc.integer(), fc.constantFrom(true, false, null, 0.5));
const keys = fc.constantFrom('a', 'b', 'A', 'goal', '!number', 'x y', 'constructor');

const style = fc.record({
  indent: fc.integer({ min: 2, max: 6 }),
  indentSeq: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  start: fc.constantFrom('', '---\n', '\uFEFF', '# A note.\n\n'),
  dice: fc.infiniteStream(fc.noBias(fc.nat(59))),
});
type Style = typeof style extends fc.Arbitrary<infer T> ? T : never;

/** Writes a value with its own choice of key order, quotes, flow or block style, comments and line ends. */
function written(value: unknown, { indent, indentSeq, lineEnd, start, dice }: Style) {
  const roll = (sides: number): number => dice.next().value % sides;
  const document = new Document(value, { compat: 'yaml-1.1' });
  visit(document, (key, node, path) => {
    if (isMap(node))
      node.items = node.items
        .map((item) => ({ item, place: roll(60) }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item);
    if (isCollection(node) && path.length > 1) node.flow = roll(4) === 0 || node.items.length === 0;
    if (!isScalar(node)) return;
    const types: Scalar.Type[] = ['PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', key === 'key' ? 'PLAIN' : 'BLOCK_LITERAL'];
    // The library writes a block scalar that starts with a space wrongly at most indents.
    if (typeof node.value === 'string' && /^\S/.test(node.value)) node.type = types[roll(4)];
    if (key !== 'key' && roll(6) === 0) node.comment = ' a remark';
  });
  return (start + document.toString({ indent, indentSeq, lineWidth: 0 })).replaceAll('\n', lineEnd);
}

/** Every place in a value, as its holder and its key. */
function placesIn(value: any): [any, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...placesIn(value[key])]);
}

describe.each([
  ['graph', RISKY],
  ['victor', VICTOR],
  ['veritas', VERITAS],
])('the fingerprint of a %s file', (format, sample) => {
  const workflows = fc
    .dictionary(keys, fc.oneof(scalars, fc.array(scalars, { maxLength: 3 })), { noNullPrototype: true })
    .map((metadata) => ({ ...parse(sample), metadata }));
  const inFormat = (text: string) => {
    const found = subjectOf(new Analysis(sample).fork(text));
    expect([found.format, typeof found.value], text).toEqual([format, 'object']);
    return found;
  };

  it('never changes with the style', () => {
    const property = fc.property(workflows, style, style, (value, one, other) => {
      const texts = [written(value, one), written(value, other)];
      expect(fingerprintOf(inFormat(texts[0])), texts.join('\n')).toBe(fingerprintOf(inFormat(texts[1])));
    });
    fc.assert(property, RUNS);
  });

  it('changes with every change of a value, and the change is named', () => {
    const edit = fc.record({
      place: fc.noBias(fc.nat(10_000)),
      kind: fc.constantFrom('set', 'set', 'remove', 'add', 'reverse'),
      to: scalars,
    });
    const property = fc.property(workflows, style, edit, (value, one, { place, kind, to }) => {
      const edited = structuredClone(value);
      const places = placesIn(edited);
      const [holder, key] = places[place % places.length];
      const isList = Array.isArray(holder);
      if (kind === 'set') holder[key] = to;
      if (kind === 'add') holder[isList ? holder.length : 'extra'] = to;
      if (kind === 'reverse' && isList) holder.reverse();
      if (kind === 'remove' && isList) holder.splice(Number(key), 1);
      if (kind === 'remove' && !isList) delete holder[key];
      fc.pre(JSON.stringify(edited) !== JSON.stringify(value));

      const [before, after] = [inFormat(written(value, one)), inFormat(written(edited, one))];
      expect(fingerprintOf(after)).not.toBe(fingerprintOf(before));
      expect(changesBetween(before, after)).not.toEqual([]);
    });
    fc.assert(property, RUNS);
  });
});

describe('the fingerprint', () => {
  it('follows anchors and merge keys', () => {
    const shared = RISKY.replace(
      'type: agent\n    role: executor',
      '<<: &usual { type: agent, role: executor }',
    ).replace('type: agent\n    role: executor', '<<: *usual');
    expect(fingerprint(shared)).toBe(fingerprint(RISKY));
  });

  it('changes when a suppression is added, moved or reworded, and not when it is indented', () => {
    const above = (id: string, comment: string) => RISKY.replace(`  - id: ${id}`, `${comment}\n$&`);
    const versions = [
      RISKY,
      above('build', '  # flowvet: ignore[privileged-tool] It builds.'),
      above('deploy', '  # flowvet: ignore[privileged-tool] It builds.'),
      above('build', '  # flowvet: ignore[privileged-tool] It is safe.'),
      above('build', '  # flowvet: ignore[dead-end] It builds.'),
      above('build', '  # flowvet: ignore-file[privileged-tool] It builds.'),
    ];
    expect(new Set(versions.map(fingerprint)).size).toBe(versions.length);
    expect(fingerprint(above('build', '#  flowvet: ignore[privileged-tool]  It builds.'))).toBe(
      fingerprint(versions[1]),
    );
  });

  it.each([
    ['{{task}}', 'an unquoted template at `nodes[deploy].goal`'],
    ['!include "{{task}}"', 'the tag `!include` at `nodes[deploy].goal`'],
  ])('tells %s from the text that it looks like, in a record too', async (goal, what) => {
    const [text, misread] = ['"{{task}}"', goal].map((each) => RISKY.replace('Ship the release.', each));
    expect(changesBetween(subject(text), subject(misread))).toEqual([`The file now has ${what}`]);

    const project = projectWith(misread);
    await project.approve();
    project.write(`# A note.\n${misread}`);
    expect(await project.review()).toMatchObject({ status: 'approved', problems: [] });
    project.write(text);
    expect(await project.review()).toMatchObject({
      status: 'stale',
      comparison: { changes: [`The file no longer has ${what}`] },
    });
  });

  it('changes with the format that the file is read as', () => {
    const forced = subject(`# flowvet: format=victor\n${RISKY}`);
    expect(fingerprintOf(forced)).not.toBe(fingerprint(RISKY));
    expect(changesBetween(subject(RISKY), forced)).toEqual(['The file is now read as `victor`, not as `graph`']);
  });

  it.each(['---\nname: second\n', '<<<<<<< ours\na: 1\n=======\na: 2\n>>>>>>> theirs\n', '  ]] second\n'])(
    'covers text that cannot be read: %j',
    (tail) => {
      const versions = [RISKY, RISKY + tail, RISKY + tail.replace(/second|2/, 'other')];
      expect(new Set(versions.map(fingerprint)).size).toBe(3);
      expect(changesBetween(subject(RISKY), subject(RISKY + tail))).toEqual([
        'The text changed. This version has a syntax error, so the changes cannot be listed',
      ]);
    },
  );
});
