import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchCommand, benchCrowded } from './command';
import { benchEditing, benchHeap, benchRealFile, benchRoundTrip, benchStart } from './editing';
import { Table } from './table';
import { CHAINS } from './workflows';

const { values, positionals } = parseArgs({
  options: { only: { type: 'string', default: '' } },
  allowPositionals: true,
});
const [corpus = '../shared/corpus'] = positionals;
const folder = mkdtempSync(join(tmpdir(), 'flowvet-bench-'));
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
const table = new Table();

const parts: Record<string, () => Promise<void>> = {};
for (const [format, chainOf] of Object.entries(CHAINS)) {
  parts[`${format} 1k`] = () => benchEditing(table, folder, format, 1000, chainOf(1000));
  parts[`${format} 10k`] = () => benchEditing(table, folder, format, 10_000, chainOf(10_000));
  parts[`${format} heap`] = () => benchHeap(table, folder, format, chainOf(10_000));
  parts[`${format} start`] = () => benchStart(table, folder, format, chainOf(50));
  parts[`${format} command`] = () => benchCommand(table, folder, format, chainOf);
}
parts.crowded = () => benchCrowded(table, folder);
parts['round trip'] = () => benchRoundTrip(table);
parts['real file'] = async () => {
  if (!existsSync(corpus)) return console.log(`| No real file: there is no folder ${corpus} | | | | | |`);
  const files = readdirSync(corpus, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.yaml'));
  const [largest] = files.map((name) => resolve(corpus, name)).sort((a, b) => statSync(b).size - statSync(a).size);
  await benchRealFile(table, largest, readFileSync(largest, 'utf8'));
};

try {
  for (const [name, measure] of Object.entries(parts)) if (new RegExp(values.only).test(name)) await measure();
} finally {
  rmSync(folder, { recursive: true });
}
console.log(`\nTargets: ${table.held} held, ${table.missed} missed.`);
process.exitCode = table.missed > 0 ? 1 : 0;
