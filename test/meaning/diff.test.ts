import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonicalText, fromCanonical, sameValue, toCanonical } from '../../server/src/meaning/canonical';
import { describeChange } from '../../server/src/meaning/describe';
import { diff } from '../../server/src/meaning/diff';

const key = fc.constantFrom('id', 'a', 'b', '__proto__', 'constructor', '!date', '!!date', '1');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 1, '1', 'a', 'NaN', NaN, Infinity, 2n ** 70n, new Date(0), new Date(0).toISOString()),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));
const seeded = { seed: 1, numRuns: 1000 };

describe('the canonical value', () => {
  test('is fixed, because approvals store it', () => {
    const parsed = JSON.parse('{"z": 1, "__proto__": {"!a": "x"}}');
    expect(canonicalText({ ...parsed, list: [NaN, 'NaN', new Date(0), 2n ** 64n, null] })).toBe(
      '{"__proto__":{"!!a":"x"},"list":[{"!number":"NaN"},"NaN",{"!date":"1970-01-01T00:00:00.000Z"},' +
        '{"!integer":"18446744073709551616"},null],"z":1}',
    );
  });

  test('ignores key order', () => {
    expect(sameValue({ a: 1, b: { c: 2, d: 3 } }, { b: { d: 3, c: 2 }, a: 1 })).toBe(true);
  });

  test('survives storage', () => {
    const stored = (original) => fromCanonical(JSON.parse(JSON.stringify(toCanonical(original))));
    fc.assert(
      fc.property(value, (original) => void expect(stored(original)).toEqual(original)),
      seeded,
    );
  });
});

describe('the diff', () => {
  test('is empty exactly for equal values, and can describe every change', () => {
    const holds = (left, right) => {
      expect(diff(left, structuredClone(left))).toEqual([]);
      expect(diff(left, right).map(describeChange).length === 0).toBe(sameValue(left, right));
    };
    fc.assert(fc.property(value, value, holds), seeded);
  });

  const nodes = (...list) => ({ nodes: list });
  const edges = (...pairs) => ({ edges: pairs.map(([source, target]) => ({ source, target })) });
  const [a, b, c] = ['a', 'b', 'c'].map((id) => ({ id, goal: `Do ${id}` }));
  const long = 'Read the whole report and sum it up. '.repeat(4);

  test.each([
    [nodes({ ...a, tools: ['read'] }), nodes({ ...a, tools: ['read', 'shell'] }), ['`a` gained `shell` in `tools`']],
    [nodes(a), nodes({ ...a, tools: ['shell'] }), ['`a` gained `shell` in `tools`']],
    [nodes({ ...a, tools: ['x'] }), nodes({ ...a, tools: ['y'] }), ['`a` gained `y` in place of `x` in `tools`']],
    [nodes({ ...a, limit: 5 }), nodes(a), ['`a` lost `limit`: `5`']],
    [nodes({ ...a, limit: '5' }), nodes({ ...a, limit: 5 }), ['`a` changed `limit` from `"5"` to `5`']],
    [nodes(a, b), nodes(c, a, b), ['The workflow gained `c` in `nodes`']],
    [nodes(a, b), nodes(a, c), ['The workflow gained `c` in `nodes`', 'The workflow lost `b` from `nodes`']],
    [nodes(a, b, c), nodes(b, c, a), ['The workflow now has `a` after `c` in `nodes`']],
    [nodes(a), nodes({ ...a, id: 'z' }), ['`a` changed `id` from `a` to `z`']],
    [edges('ab', 'bx'), edges('ab', 'bc'), ['`b` → `x` changed `target` from `x` to `c`']],
    [
      { workflows: { main: nodes(a) } },
      { workflows: { main: nodes({ ...a, role: 'critic' }) } },
      ['`a` gained `role`: `critic` (in `workflows.main`)'],
    ],
    [
      nodes({ id: 'a', goal: `${long}Be kind.` }),
      nodes({ id: 'a', goal: `${long}Be blunt.` }),
      ['`a` changed `goal` from `…t and sum it up. Be kind.` to `…t and sum it up. Be blunt.`'],
    ],
  ])('describes case %#', (before, after, sentences) => {
    expect(diff(before, after).map(describeChange)).toEqual(sentences);
  });

  test('places an added element in the earlier list', () => {
    expect(diff(nodes(a, b), nodes(a, c, b))).toMatchObject([{ kind: 'added', path: ['nodes', 1], after: c }]);
  });
});
