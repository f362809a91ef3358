import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createRegistry } from 'vscode-tmgrammar-test/dist/common';
import { parseGrammarTestCase, runGrammarTestCase } from 'vscode-tmgrammar-test/dist/unit/index';
import manifest from '../../package.json';

const fixture = (name: string) => join(import.meta.dirname, 'fixtures', name);
const injections = manifest.contributes.grammars.map((grammar) => ({
  ...grammar,
  path: join(import.meta.dirname, '../..', grammar.path),
}));

function injectsInto(hostFiles: () => string[]) {
  it.each(['placeholders.yaml', 'foreign.yaml'])('gives the scopes that %s marks', async (name) => {
    const hosts = hostFiles().map((path) => ({ path, scopeName: JSON.parse(readFileSync(path, 'utf8')).scopeName }));
    const testCase = parseGrammarTestCase(readFileSync(fixture(name), 'utf8'));
    expect(await runGrammarTestCase(createRegistry([...hosts, ...injections]), testCase)).toEqual([]);
  });
}

describe('in a minimal YAML grammar', () => injectsInto(() => [fixture('yaml.json')]));

const prefix = process.env.FLOWVET_CODE_SERVER;

describe.skipIf(!prefix)("in VS Code's YAML grammar (needs FLOWVET_CODE_SERVER)", () => {
  injectsInto(() => {
    const folder = join(prefix!, 'share/code-server/lib/vscode/extensions/yaml/syntaxes');
    return readdirSync(folder).map((name) => join(folder, name));
  });
});
