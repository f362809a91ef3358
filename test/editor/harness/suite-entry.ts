import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import Mocha from 'mocha';

/** VS Code calls this in its extension host. */
export async function run() {
  // code-server forwards the arguments without formatting them, among its own log lines.
  Mocha.reporters.Base.consoleLog = (...args: unknown[]) => console.log(`[suite] ${format(...args)}`);
  const mocha = new Mocha({ timeout: 120_000, slow: Infinity, color: false });
  for (const name of readdirSync(__dirname)) {
    if (name.endsWith('.test.cjs')) mocha.addFile(join(__dirname, name));
  }
  let passed = 0;
  const failed = await new Promise<number>((resolve) => mocha.run(resolve).on('pass', () => passed++));
  writeFileSync(process.env.FLOWVET_TEST_TALLY!, JSON.stringify({ passed, failed }));
}
