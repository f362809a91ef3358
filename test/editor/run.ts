import { spawnSync } from 'node:child_process';
import { runOnCodeServer } from './harness/on-code-server';
import { runOnDesktop } from './harness/on-desktop';

const LOOPBACK_ONLY = ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

function canIsolate() {
  return !process.env.FLOWVET_ISOLATED && spawnSync('unshare', [...LOOPBACK_ONLY, 'true']).status === 0;
}

/** Starts again in a network namespace that holds only loopback, which also shows that the extension works offline. */
function runIsolated() {
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const env = { ...process.env, FLOWVET_ISOLATED: '1' };
  return spawnSync('unshare', [...LOOPBACK_ONLY, ...command], { env, stdio: 'inherit' }).status ?? 1;
}

const prefix = process.env.FLOWVET_CODE_SERVER;
const filter = process.argv[2] ?? '';

if (prefix && canIsolate()) process.exit(runIsolated());

const { passed, failed } = prefix ? await runOnCodeServer(prefix, filter) : await runOnDesktop(filter);
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed === 0 && passed > 0 ? 0 : 1);
