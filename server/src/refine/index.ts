import { Analysis } from '../check/analysis';
import { isValid } from '../check/verdict';
import type { Facts } from '../workflow/facts';
import type { Ending, Round } from './round';
import { repair, type Run, type RunOptions } from './run';

export type RefineOptions = RunOptions;

export interface Refinement {
  /** The best candidate, which is never worse than the text that was given. */
  readonly text: string;
  readonly valid: boolean;
  readonly ending: Ending;
  /** Why the model failed, when that is the ending. */
  readonly failure?: string;
  readonly iterations: readonly Round[];
  readonly risks: Run['risks'];
}

/** Repairs a workflow with safe fixes and then a model. It rejects only when the text or the request cannot be used. */
export async function refine(text: string, options: RefineOptions = {}, facts?: Facts): Promise<Refinement> {
  const { best, ending, failure, rounds, risks } = await repair(new Analysis(text, facts), options);
  return { text: best.version.text, valid: isValid(best.version.findings), ending, failure, iterations: rounds, risks };
}
