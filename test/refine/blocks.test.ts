import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fenced } from '../../server/src/base/text';
import { blocksIn } from '../../server/src/refine/reply/blocks';

const F = '```';
const WORKFLOW = `name: demo\nnodes:\n  - id: a\n    goal: |\n      Answer like this:\n      ${F}json\n      {}\n      ${F}\n`;
const indented = (text) => text.replace(/^(?=.)/gm, '   ');

test.each([
  ['prose on both sides', `Sure! Here it is:\n\n${F}yaml\n${WORKFLOW}${F}\n\nI changed \`a\`.`],
  ['no language', `${F}\n${WORKFLOW}${F}`],
  ['tildes', `~~~yml\n${WORKFLOW}~~~`],
  ['a longer fence', fenced(WORKFLOW)],
  ['CRLF', `${F}yaml\n${WORKFLOW}${F}`.replaceAll('\n', '\r\n')],
  ['a fence in a numbered list', `1. The file:\n${indented(`${F}yaml\n${WORKFLOW}${F}`)}\n2. Done.`],
  ['a fence that follows prose on its line', `Here: ${F}yaml\n${WORKFLOW}${F}`],
  ['a draft in its reasoning', `<think>\n${F}yaml\nname: draft\n</think>\n${F}yaml\n${WORKFLOW}${F}`],
  ['no fence', WORKFLOW],
  ['no fence, between prose', `Here is the file.\n\n${WORKFLOW}\nNote: I changed one thing.`],
])('finds the workflow in a reply with %s', (_, reply) => {
  expect(blocksIn(reply)).toEqual({ blocks: [WORKFLOW], cutOff: false });
});

test('finds nothing in prose', () => {
  expect(blocksIn('I cannot help with that.')).toEqual({ blocks: [], cutOff: false });
});

test("a prompt's own fence does not close a reply that was cut off", () => {
  expect(blocksIn(`${F}yaml\n${WORKFLOW}`).cutOff).toBe(true);
});

test('any reply gives only lines that it holds', () => {
  const piece = fc.constantFrom(F, '~~~', 'yaml', '\n', '\n', '  ', 'a: b', '- id: c', '<think>', '</think>', '{');
  const holds = (pieces) => {
    const reply = pieces.join('');
    return blocksIn(reply).blocks.every((block) => block.split('\n').every((line) => reply.includes(line)));
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), holds), { seed: 1, numRuns: 1000 });
});
