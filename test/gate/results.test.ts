import { expect, it } from 'vitest';
import { gateIn, gateOn, needing, printing, settings, tap, withPackages } from './support';

it('takes the lowest of several coverage tables', async () => {
  const result = await gateOn(printing('test', `${tap('a')}All files | 9 | 9 | 9 | 40 |\nTOTAL 10 0 100%\n`), {
    tier: 3,
  });
  expect(result).toMatchObject({ status: 'fixable', automated_results: { tests: { coverage: '40%' } } });
});

it.each(['skip', 'todo'])('counts no test as passed in a group marked %s', async (mark) => {
  const source = `require('node:test').test('group', async (t) => { await t.test('a', () => {}); t.${mark}(); });`;
  const result = await gateOn({ ...settings({ test: 'node --test' }), 'a.test.js': source });
  expect(result).toMatchObject({ status: 'blocked', automated_results: { tests: { passed: 0, skipped: 1 } } });
});

const PASSING = 'def test_b(): pass\ndef test_c(): pass\n';

needing('python3 -m pytest --version')('pytest goes on after a failure, whatever its settings say', async () => {
  const result = await gateOn({
    'pytest.ini': '[pytest]\naddopts = -x\n',
    'test_a.py': `def test_a(): assert 1 == 2\n${PASSING}`,
  });
  expect(result).toMatchObject({ status: 'fixable', automated_results: { tests: { passed: 2, failed: 1 } } });
});

needing('python3 -m pytest --version')('a pytest test that fails, and again in teardown, counts once', async () => {
  const fixture = 'import pytest\n@pytest.fixture\ndef db():\n    yield\n    raise OSError("busy")\n';
  const result = await gateOn({ 'test_a.py': `${fixture}def test_a(db): assert 1 == 2\n${PASSING}` });
  expect(result.automated_results.tests).toMatchObject({ total: 3, failures: [{ message: 'assert 1 == 2' }] });
});

it("takes Vitest's expected failure for a pass, since its report does not mark it", async () => {
  const files = { ...settings({ test: 'vitest --globals' }), 'a.test.js': "it.fails('a', () => expect(1).toBe(2));" };
  expect((await gateIn(withPackages(files))).automated_results.tests).toMatchObject({ passed: 1 });
});
