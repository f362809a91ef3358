import { Analysis } from '../../server/src/check/analysis';
import type { Model } from '../../server/src/llm/model';
import { tokensSpent } from '../../server/src/refine/round';
import { repair } from '../../server/src/refine/run';
import { NO_MODEL } from '../../server/src/cli/model-flags';
import { FAULTS } from './faults';

/** Prints a line for each fault, and then the totals. Repaired means that no error and no warning is left. */
export async function measure(model: Model | undefined, print: (line: string) => void) {
  const totals = { repaired: 0, rounds: 0, tokens: 0, risks: 0 };
  for (const { name, faulty } of FAULTS) {
    const { best, rounds, risks, ending, failure } = await repair(new Analysis(faulty), { model });
    // A figure from a model that was not there would mean nothing.
    if (ending === 'no-model' || failure !== undefined) throw new Error(failure ?? NO_MODEL);
    const isRepaired = best.version.findings.every(({ severity }) => severity === 'info');
    totals.repaired += Number(isRepaired);
    totals.rounds += rounds.length;
    totals.tokens += tokensSpent(rounds);
    totals.risks += risks.length;
    print(
      `${name.padEnd(36)}${(isRepaired ? 'repaired' : 'not repaired').padEnd(14)}${rounds.map(({ outcome }) => outcome).join(', ')}`,
    );
  }
  print('');
  print(
    `Repaired:      ${totals.repaired} of ${FAULTS.length} (${Math.round((100 * totals.repaired) / FAULTS.length)}%)`,
  );
  print(`Mean rounds:   ${(totals.rounds / FAULTS.length).toFixed(2)} (the goal is under 3)`);
  print(`Tokens:        ${totals.tokens}`);
  print(`Risks refused: ${totals.risks}`);
}
