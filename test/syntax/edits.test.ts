import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { SyntaxDocument } from '../../server/src/syntax/document';
import { editsBetween } from '../../server/src/syntax/edit/edits-between';
import { addElements, addEntries } from '../../server/src/syntax/edit/insert';
import { removeMember, removeMembers } from '../../server/src/syntax/edit/remove';
import { replaceInside, setValue } from '../../server/src/syntax/edit/replace';
import { applyEdits } from '../../server/src/syntax/edit/text-edit';
import { membersAt } from '../../server/src/syntax/navigate';
import { type Member, membersOf, type SyntaxNode } from '../../server/src/syntax/tree';

/** Applies an operation to the innermost member at the ‸. */
function edited(marked: string, operation: (member: any) => any): string | undefined {
  const text = marked.replace('‸', '');
  const edits = operation(membersAt(new SyntaxDocument(text).root, marked.indexOf('‸')).at(-1));
  return edits && applyEdits(text, edits);
}

describe('single edits', () => {
  it.each([
    ['- ‸a: 1\n  b: 2\n', '- b: 2\n'],
    ['a: 1\n‸b: 2 # why\nc: 3\n', 'a: 1\n# why\nc: 3\n'],
    ['a: 1\r\n‸b: 2', 'a: 1'],
    ['a:\n  ‸- x\nb: 2\n', 'a: []\nb: 2\n'],
    ['a: [x, ‸y]', 'a: [x]'],
    ['a: [‸x, # first\n  y]', 'a: [ # first\n    y]'],
    ['‸a: &kept 1\nb: *kept\n', undefined],
  ])('removes from %j', (before, after) => expect(edited(before, removeMember)).toBe(after));

  it.each<[string, any, string]>([
    ["a: ‸'x' # note", "it's", "a: 'it''s' # note"],
    ['a: ‸x', 'yes', 'a: "yes"'],
    ['‸a: # note\nb: 1', 5, 'a: 5 # note\nb: 1'],
    ['a: ‸x # note\nb: 1', 'one\ntwo\n', 'a: | # note\n  one\n  two\nb: 1'],
    ['x: &x 1\na: ‸*x', 2, 'x: &x 1\na: 2'],
    ['{"a": ‸1}', { b: 'c' }, '{"a": { "b": "c" }}'],
  ])('sets a value in %j', (before, value, after) =>
    expect(edited(before, (member) => setValue(member, value))).toBe(after),
  );

  it('keeps the blank lines between items', () => {
    expect(edited('n:\n- a\n\n‸- b\n', (member) => addElements(member.parent, [{ id: 'c', to: ['d'] }]))).toBe(
      'n:\n- a\n\n- b\n\n- id: c\n  to: [d]\n',
    );
  });

  it('quotes a plain scalar only when new text inside it needs that', () => {
    expect(edited('a: ‸see x', ({ value }) => replaceInside(value, 4, 5, '{{x}}'))).toBe('a: see {{x}}');
    expect(edited('a: ‸x now', ({ value }) => replaceInside(value, 0, 1, '{{x}}'))).toBe('a: "{{x}} now"');
  });
});

describe('any edit in any style', () => {
  const word = fc.constantFrom(
    'a',
    'b c',
    'yes',
    '1',
    '',
    'x: y',
    '#',
    '{{t}}',
    'é😀',
    'one\ntwo',
    'end\n',
    ' lead',
    "it's",
    '- x',
    'a,b',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.nat(9),
      fc.constant(null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('k', 'l', 'm n'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  const styles = [
    (data: unknown) => stringify(data),
    (data: unknown) => stringify(data, { indentSeq: false }).replaceAll('\n', '\r\n'),
    (data: unknown) => stringify(data, { collectionStyle: 'flow' }),
    (data: unknown) => JSON.stringify(data, null, 2),
  ];
  const placesIn = (node: SyntaxNode, data: any): { member: Member; holder: any; key: any }[] =>
    membersOf(node).flatMap((member) => {
      const key = member.kind === 'entry' ? member.key.text : member.index;
      return [{ member, holder: data, key }, ...placesIn(member.value, data[key])];
    });

  it('gives the value that the same change to the data gives', () => {
    const operation = fc.constantFrom('set', 'add', 'remove', 'remove rest');
    fc.assert(
      fc.property(
        value,
        value,
        value,
        fc.nat(),
        fc.nat(3),
        operation,
        (first, second, added: any, pick, style, kind) => {
          const text = styles[style](JSON.parse(JSON.stringify({ first, list: [second, first] })));
          const data = parse(text);
          const places = placesIn(new SyntaxDocument(text).root, data);
          const { member, holder, key } = places[pick % places.length];
          const doomed =
            kind === 'remove' ? [member] : membersOf(member.parent).slice(membersOf(member.parent).indexOf(member));
          let edits;
          if (kind === 'set') [edits, holder[key]] = [setValue(member, added), added];
          else if (kind === 'add' && member.kind === 'entry')
            [edits, holder.added] = [addEntries(member.parent, { added }, member), added];
          else if (kind === 'add' && member.kind === 'element')
            [edits] = [addElements(member.parent, [added], key), holder.splice(key, 0, added)];
          else {
            edits = removeMembers(doomed);
            for (const each of doomed.toReversed())
              void (each.kind === 'entry' ? delete holder[each.key.text] : holder.splice(each.index, 1));
          }
          const result = applyEdits(text, edits!);
          expect(style === 3 ? JSON.parse(result) : parse(result), result).toEqual(data);
          expect(applyEdits(text, editsBetween(text, result))).toBe(result);
        },
      ),
      { seed: 11, numRuns: 1500 },
    );
  });
});
