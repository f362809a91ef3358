import type { Fields } from '../../syntax/fields';
import type { Entry, Scalar, Span } from '../../syntax/tree';
import type { Part, Workflow, WorkflowNode } from '../../workflow/model';
import type { Name } from '../../workflow/name';
import type { Rule } from '../../workflow/rule';
import type { MissingKey } from '../../workflow/schema/issue';
import type { Condition, EngineModel } from './reading/engine';
import type { Extent, Path } from './runner/path';

/** A `<<` key, which this format's reader does not follow, and the required keys that it was meant to bring. */
export interface Merge {
  readonly entry: Entry;
  readonly lost: readonly MissingKey[];
}

/** The frame, an agent or a step. */
export interface VeritasPart extends Part {
  readonly fields: Fields;
  readonly merges: readonly Merge[];
}

export interface Agent extends VeritasPart {
  readonly provider: string;
}

/** The keys whose text an engine fills in or evaluates. */
export type Site = 'input' | 'file' | 'condition' | 'over';

/** A placeholder, or a path in an expression. Its offsets are in the scalar's text. */
export interface Use extends Extent {
  readonly site: Site;
  readonly scalar: Scalar;
  readonly at: Span;
  /** Nothing, for a placeholder that holds more than a path. */
  readonly path: Path | undefined;
  /** The segment that names something of the file's or the caller's. */
  readonly name: Name | undefined;
}

/** A step or a sub-step. */
export interface Task extends WorkflowNode {
  readonly fields: Fields;
  readonly agent: Name | undefined;
  readonly uses: readonly Use[];
}

export interface Step extends Task, VeritasPart {
  readonly subSteps: readonly Task[];
  /** A gate's `condition` or a loop's `over`. */
  readonly expression: (Condition & { readonly scalar: Scalar }) | undefined;
  readonly retryStep: Name | undefined;
  readonly verifyStep: Name | undefined;
}

export interface VeritasWorkflow extends Workflow {
  readonly frame: VeritasPart;
  readonly engine: EngineModel;
  readonly agents: readonly Agent[];
  readonly steps: readonly Step[];
  /** Some `retry_step` names a later step. */
  readonly jumpsAhead: boolean;
  agentNamed(id: string | undefined): Agent | undefined;
  agentOf(task: Task): Agent | undefined;
  stepNamed(id: string | undefined): Step | undefined;
  /** The loop whose iterations a step verifies. */
  loopVerifiedBy(step: Step): Step | undefined;
}

export type VeritasRule = Rule<WorkflowNode, VeritasWorkflow>;

export const positionOf = (step: Step): number => step.element?.index ?? 0;

export const tasksOf = (step: Step): readonly Task[] => [step, ...step.subSteps];

export const asksAgent = ({ agentCalls }: Task): boolean => agentCalls > 0;

export const idsOf = (parts: readonly Part[]): string[] => parts.flatMap(({ id }) => id?.text ?? []);

/** The server lints a pipeline's roles only in this mode. */
export const isOrchestrated = ({ frame }: VeritasWorkflow): boolean =>
  frame.fields.map('pipeline').string('mode') === 'orchestrated';

/** The maps of a step that may hold `escalate_to` and `escalate_message`. */
export function escalationsOf(step: Fields): Fields[] {
  const onFail = step.map('on_fail');
  return [onFail, onFail.map('on_exhausted'), step.map('on_false')];
}

export const isAgent = (part: Part): part is Agent => 'provider' in part;

/** Whether the part holds a misspelling of this key, which has its own finding. */
export const misspells = ({ issues }: Part, key: string): boolean =>
  issues.some((issue) => issue.kind === 'unknown' && issue.meant?.word === key);
