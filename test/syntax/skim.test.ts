import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isAlias, isMap, isScalar, parseDocument, stringify } from 'yaml';
import { SyntaxDocument } from '../../server/src/syntax/document';
import { scalarWeight } from '../../server/src/syntax/limits';
import type { Size } from '../../server/src/syntax/parse/anchors';
import { skim } from '../../server/src/syntax/skim/skim';
import { randomEdits, versions } from '../support/random-edits';

const RUNS = { seed: Number(process.env.FLOWVET_SEED ?? 1), numRuns: Number(process.env.FLOWVET_RUNS ?? 400) };

/** The depth and the alias weight, from yaml's own reading. */
function parsedExtent(text: string) {
  const anchors = new Map<string, Size>();
  let aliasWeight = 0;
  const sizeOf = (node: any): Size => {
    if (!node) return { weight: 0, depth: 0 };
    if (isAlias(node)) {
      aliasWeight += anchors.get(node.source)!.weight;
      return anchors.get(node.source)!;
    }
    const children = isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
    const size = isScalar(node) ? { weight: scalarWeight(node.source ?? ''), depth: 0 } : around(children.map(sizeOf));
    anchors.set(node.anchor, size);
    return size;
  };
  return { depth: sizeOf(parseDocument(text, { schema: 'failsafe', uniqueKeys: false }).contents).depth, aliasWeight };
}

const around = (sizes: Size[]) => ({
  weight: sizes.reduce((sum, { weight }) => sum + weight, 1),
  depth: 1 + Math.max(0, ...sizes.map(({ depth }) => depth)),
});

function skimmedExtent(text: string) {
  const { depth, aliasWeight } = skim(text).extent;
  return { depth, aliasWeight };
}

// prettier-ignore
const word = fc.constantFrom(
  'a', 'two words', '[[[', 'x [[[', '*a1', 'x *a1', 'k: v', '- x', 'x # y', 'x#y', "it's", '"', '\\', ':x', '{', 'a, b',
  'x\n*a1\n- [[[\nk: v', 'x\n\n  "\n', '---', '',
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    word,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(
      word.filter((key) => !key.includes('\n')),
      tie('value'),
      { maxKeys: 3, noNullPrototype: true },
    ),
  ),
}));
const style = fc.record({
  indent: fc.constantFrom(2, 4),
  indentSeq: fc.boolean(),
  collectionStyle: fc.constantFrom('any', 'any', 'flow'),
  defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'),
  defaultKeyType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
  directives: fc.boolean(),
});
/** An object that occurs twice is written as an anchor and an alias. */
const anyYaml = fc.tuple(value, value, style, fc.boolean()).map(([first, second, options, isCrlf]) => {
  const shared = { first, both: [first, second] };
  const text = stringify({ shared, second, uses: [shared, { again: [shared] }] }, options as any);
  return isCrlf ? text.replaceAll('\n', '\r\n') : text;
});

it('measures what parsing measures, in every style', () => {
  fc.assert(
    fc.property(anyYaml, (text) => {
      expect(skimmedExtent(text), text).toEqual(parsedExtent(text));
    }),
    RUNS,
  );
});

const UNUSUAL = `%YAML 1.2
--- # start
base: &base !!map
  &key text: &a | # ${'note '.repeat(12)}
    ${'[word] '.repeat(9)}
  empty: &b
  list:
    - &c plain, over
      *base two lines # ${'note '.repeat(12)}
    - "quoted \\" ${'\\u0041'.repeat(9)}
      *base [[["
  'k': !<tag:yaml.org,2002:seq> [
    {"a":*a, b: *b , ? c : *c}, :*a, &d , x: *d, "y":[z: *c], # *a [[[
  ]
uses:
- *base
-   - *a
    - *key : &e
      - *b
- *e
`;

/** yaml reads on where YAML ends: after half a line end, and around an explicit or an empty key that is out of line. */
const READ_LOOSELY = /\r(?!\n)|^[ -]*(\?|(&\S* +)?:)(\s|$)/m;

it.each([
  ['explicit keys', 'a: &a\n  ? [k]\n  : - [v]\nb:\n  ? *a\n  : *a\n'],
  ['maps without braces', 'a: &a [k: [k: v, "k":[v]], v]\nb: [? k : *a]\n'],
  ['a comment before a colon', 'a: [{"k" # note\n  :"x [y"}, {[k]:"x [y"}]\n'],
  ['a comment that holds a line separator', `a: &a x # \u2028${'y'.repeat(200)}\nb: *a\n`],
])('measures %s', (_, text) => {
  expect(skimmedExtent(text)).toEqual(parsedExtent(text));
});

it('ends on any text, and never measures more than a sound one holds', () => {
  expect(new SyntaxDocument(UNUSUAL).problems).toEqual([]);
  fc.assert(
    fc.property(fc.oneof(fc.constant(UNUSUAL), anyYaml), randomEdits, (start, edits) => {
      for (const text of [start, ...versions(start, edits)]) {
        const skimmed = skimmedExtent(text);
        if (READ_LOOSELY.test(text) || new SyntaxDocument(text).problems.length > 0) continue;
        const parsed = parsedExtent(text);
        expect(skimmed.depth, JSON.stringify(text)).toBeLessThanOrEqual(parsed.depth);
        expect(skimmed.aliasWeight, JSON.stringify(text)).toBeLessThanOrEqual(parsed.aliasWeight);
      }
    }),
    RUNS,
  );
});
