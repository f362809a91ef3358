import { describe, expect, it } from 'vitest';
import type { Files } from '../support/folder';
import { gateIn, gateOn, needing, nodeTests, scripts, settings, withPackages } from './support';

const inside = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const root = (test = 'node --test a.test.js') => ({ ...scripts({ test }), 'a.test.js': nodeTests('a', 'b') });
const FAILING = { ...scripts({ test: 'node --test' }), 'a.test.js': nodeTests('c', '!d') };
const testsOf = async (files: Files) => (await gateOn(files)).automated_results.tests;

describe('a project in a folder', () => {
  it.each(['frontend', 'apps/my web'])('is run: %s', async (folder) => {
    expect(await gateOn({ ...root(), ...inside(folder, FAILING) })).toMatchObject({
      status: 'fixable',
      automated_results: { tests: { total: 4, failures: [{ name: 'd', file: `${folder}/a.test.js` }] } },
    });
  });

  it('has its other checks run too', async () => {
    const lint = scripts({ lint: 'echo "a.test.js:1:1: error: wrong"; exit 1' });
    const result = await gateOn({ ...root('node --test'), ...inside('web', { ...lint, 'a.test.js': nodeTests('c') }) });
    expect(result.suggested_fixes).toMatchObject([{ type: 'lint_error', file: 'web/a.test.js' }]);
  });

  it.each([
    'node --test',
    'node --test a.test.js && cd web && npm test',
    'node --test a.test.js && npm test --prefix web',
    'cd web && echo ready && cd .. && node --test a.test.js',
  ])('is run once beside `%s`', async (test) => {
    expect(await testsOf({ ...root(test), ...inside('web', FAILING) })).toMatchObject({ total: 4, failed: 1 });
  });

  it.each([
    ['jest', 'npm test'],
    ['jest --testPathIgnorePatterns=web/', 'npm test && (cd web && npm test)'],
  ])('is run only if `%s` has not run its tests', async (test, command) => {
    const project = (script: string) => ({ ...scripts({ test: script }), 'a.test.js': "it('a', () => {});" });
    const result = await gateIn(withPackages({ ...project(test), ...inside('web', project('jest')) }));
    expect(result.automated_results.tests).toMatchObject({ command, total: 2 });
  });

  it.each(['examples/web', 'test/projects/web', 'third_party/web', 'vendor/web', 'dist', 'ignored', 'linked'])(
    'is left alone in %s',
    async (folder) => {
      const git = { '.gitignore': 'ignored/', '.gitmodules': '[submodule "a"]\n\tpath = linked\n' };
      expect(await testsOf({ ...root(), ...git, ...inside(folder, FAILING) })).toMatchObject({ status: 'pass' });
    },
  );

  it.each([
    ['turbo run test', 'npm test'],
    ['turbo run build', 'npm test && (cd web && npm test)'],
  ])('that is a workspace is left to `%s` only if that tests it', async (test, command) => {
    const manifest = JSON.stringify({ workspaces: ['web'], scripts: { test: `true || ${test}` } });
    expect(await testsOf({ 'package.json': manifest, ...inside('web', FAILING) })).toMatchObject({ command });
  });

  it('is left alone when flowvet.yaml names the command', async () => {
    const files = { ...root(), ...settings({ test: 'npm test' }), ...inside('web', FAILING) };
    expect(await testsOf(files)).toMatchObject({ status: 'pass', total: 2 });
  });

  it.each([
    ['web/a.test.js', { ...root(), ...inside('web', { ...FAILING, ...scripts({ start: 'true' }) }) }],
    ['a.test.js', { 'a.test.js': '', ...inside('web', root()) }],
  ])('does not pass while nothing runs %s', async (file, files) => {
    expect((await gateOn(files)).suggested_fixes).toMatchObject([{ type: 'tests_cannot_run', file }]);
  });
});

describe('beside or inside a root of any toolchain', () => {
  const backend = inside('backend', {
    'pyproject.toml': '[tool.pytest.ini_options]\npythonpath = ["src"]\n',
    'src/calc.py': 'TWO = 3\n',
    'tests/test_calc.py': 'from calc import TWO\ndef test_a(): pass\ndef test_b(): assert TWO == 2\n',
  });

  needing('python3 -m pytest --version')('pytest runs in the folder, with its settings', async () => {
    const failures = [{ file: 'backend/tests/test_calc.py', line: 3 }];
    expect(await testsOf({ ...root(), ...backend })).toMatchObject({ total: 4, failures });
    expect(await testsOf(backend)).toMatchObject({ total: 2, failures });
  });

  needing('go version')('an inner Go module runs', async () => {
    const module = (body: string) => ({
      'go.mod': 'module example.test/a\n\ngo 1.19\n',
      'a.go': 'package a\n',
      'a_test.go': `package a\nimport "testing"\nfunc TestA(t *testing.T) { ${body} }\n`,
    });
    expect(await testsOf({ ...module(''), ...inside('tool', module('t.Error("want 2")')) })).toMatchObject({
      total: 2,
      failures: [{ file: 'tool/a_test.go' }],
    });
  });

  needing('cargo clippy --version')("a Cargo workspace's member runs once, and so does what it excludes", async () => {
    const crate = (name: string) =>
      inside(name, {
        'Cargo.toml': `[package]\nname = "${name}"\nversion = "0.1.0"\n`,
        'src/lib.rs': '#[test] fn a() {}',
      });
    const workspace = { 'Cargo.toml': '[workspace]\nmembers = ["one"]\nexclude = ["two"]\n' };
    expect(await testsOf({ ...workspace, ...crate('one'), ...crate('two') })).toMatchObject({
      command: 'cargo test --workspace && (cd two && cargo test)',
      total: 2,
    });
  });
});
