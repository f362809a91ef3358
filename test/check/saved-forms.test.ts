import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseDocument, visit } from 'yaml';
import { fixAll } from '../../server/src/check/fix-all';
import { FORMAT_NAMES } from '../../server/src/formats';
import { analyse } from '../support/checking';

const examples = (isFaulty: boolean) =>
  FORMAT_NAMES.flatMap((format) => {
    const folder = join(import.meta.dirname, '../../examples', format);
    const names = readdirSync(folder).filter((name) => name.includes('faulty') === isFaulty);
    return names.map((name) => ({ format, name, text: readFileSync(join(folder, name), 'utf8') }));
  });

function restyled(text: string, flow: boolean): string {
  const document = parseDocument(text);
  if (flow) visit(document, { Collection: (_, node) => void (node.flow = true) });
  return document.toString({ indentSeq: false, lineWidth: 0 });
}

const FORMS: Record<string, (text: string) => string> = {
  'a byte order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'no final newline': (text) => text.trimEnd(),
  'document markers': (text) => `%YAML 1.1\n---\n${text}...\n`,
  'unindented lists': (text) => restyled(text, false),
  'flow style': (text) => restyled(text, true),
  'an indented top level': (text) => text.replace(/^(?=.)/gm, '  '),
};

describe.each(examples(true))('$format/$name', ({ text }) => {
  it.each(Object.entries(FORMS))('gives the same findings and fixes with %s', async (_, form) => {
    const [clean, saved] = [await analyse(text), await analyse(form(text))];
    const told = ({ findings }: typeof clean) => findings.map(({ rule, severity }) => `${severity} ${rule}`);
    expect(told(clean)).not.toEqual([]);
    expect(told(saved)).toEqual(told(clean));
    expect(told(fixAll(saved, { unsafe: true }).analysis)).toEqual(told(fixAll(clean, { unsafe: true }).analysis));
  });
});

const inside = (text: string, change: (line: string) => string) => text.replace(/^ +type: .*$/m, change);

const SLIPS: [name: string, rule: string, slip: (text: string) => string, isMended?: boolean][] = [
  ['one tab', 'tab-indentation', (text) => inside(text, (line) => line.replace(/^ +/, '\t')), true],
  [
    'tabs throughout',
    'tab-indentation',
    (text) => text.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
    true,
  ],
  ['one no-break space', 'no-break-space', (text) => inside(text, (line) => line.replace(' ', '\u00A0')), true],
  [
    'no-break spaces throughout',
    'no-break-space',
    (text) => text.replace(/^ +/gm, (indent) => '\u00A0'.repeat(indent.length)),
    true,
  ],
  [
    'a no-break space after a key',
    'no-break-space',
    (text) => inside(text, (line) => line.replace(': ', ':\u00A0')),
    true,
  ],
  ['lone carriage returns', 'invalid-yaml', (text) => text.replaceAll('\n', '\r')],
  ['curly quotes', 'curly-quotes', (text) => text.replace(/^( +type: )(\w+)$/gm, '$1“$2”'), true],
  ['a Markdown fence', 'markdown-fence', (text) => `\`\`\`yaml\n${text}\`\`\`\n`, true],
  [
    'conflict markers',
    'conflict-markers',
    (text) => inside(text, (line) => `<<<<<<< HEAD\n${line}\n=======\n${line}\n>>>>>>> other`),
  ],
  ['a second document', 'second-document', (text) => `${text}---\n${text}`],
];

describe.each(examples(false))('$format/$name', ({ text, format }) => {
  const loud = async (form: string) => (await analyse(form)).findings.filter(({ severity }) => severity !== 'info');

  it('is sound', async () => expect([(await analyse(text)).format?.name, await loud(text)]).toEqual([format, []]));

  it.each(SLIPS)('gives one finding for %s', async (_, rule, slip, isMended) => {
    expect((await loud(slip(text))).map((finding) => finding.rule)).toEqual([rule]);
    const { analysis } = fixAll(await analyse(slip(text)), { unsafe: true });
    const clean = await analyse(text);
    if (isMended)
      expect(clean.format!.dialect.value(analysis.document.root)).toEqual(
        clean.format!.dialect.value(clean.document.root),
      );
    else expect(analysis.text).toBe(slip(text));
  });

  it('gives one finding for an empty file of this format, and a fix that makes it sound', async () => {
    const analysis = await analyse('', { format });
    expect(analysis.findings.map(({ rule }) => rule)).toEqual(['empty-file']);
    expect(await loud(fixAll(analysis, { unsafe: true }).analysis.text)).toEqual([]);
  });
});
