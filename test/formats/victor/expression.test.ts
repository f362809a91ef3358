import { describe, expect, it } from 'vitest';
import { evaluateCondition, parseCondition } from '../../../server/src/formats/victor/expression/condition';
import { applyTransform, parseTransform } from '../../../server/src/formats/victor/expression/transform';

const STATE = new Map<string, unknown>(Object.entries({ n: 2, word: 'hi', flag: true, none: [], größe: 1 }));

describe('a condition', () => {
  it.each([
    ['n', 'true'],
    ['none', 'false'],
    ['absent', 'false'],
    ['größe == 1.0', 'true'],
    [' n>=2\n', 'true'],
    ['n > 2', 'false'],
    ['n < 1_000', 'true'],
    ['n < 1e3', 'false'],
    ['n >= word', 'false'],
    ['n != 1 and n != 2', 'true'],
    ['word == hi', 'true'],
    ["word > 'a'", 'true'],
    ['flag == 1', 'true'],
    ['absent == NONE', 'true'],
    ['absent == null', 'false'],
    ['absent <= none', 'false'],
    ['word in [bye, "hi"]', 'true'],
    ['word in []', 'default'],
    ['not flag', 'default'],
    ['word.length', 'default'],
  ])('%j gives %s', (text, result) => {
    expect(evaluateCondition(parseCondition(text), STATE)).toBe(result);
  });
});

describe('a transform', () => {
  it.each([
    ['out = "a b"\n', 'a b'],
    ['out = False', false],
    ['out = -1.5', -1.5],
    ['out = ctx.n', 2],
    ['out = ctx.n + 1', null],
    ['out = n + 1', 'n + 1'],
    ['out = 1\nother = 2', undefined],
  ])('%j stores %j', (text, value) => {
    expect(applyTransform(parseTransform(text), STATE).get('out')).toBe(value);
  });
});
