import './view.css';
import type { JSX } from 'preact';
import { statusOf } from '../../../../server/src/lsp/protocol/run-view';
import { Section, SourceLink, Table } from '../../components';
import { Diagram } from '../../diagram/diagram';
import type { ViewProps } from '../../protocol';
import { Answer } from './answer';
import { localTime, StatusBadge } from './status';
import { Step } from './steps';

export function RunView({ message, post }: ViewProps<'run'>): JSX.Element {
  const { run, source, diagram, problem } = message;
  const { decisions = [], differences = [] } = run;
  return (
    <div class="run">
      <h1>
        {run.workflow} <StatusBadge status={statusOf(run)} />
      </h1>
      <p class="muted">
        Run {run.id}, started {localTime(run.startedAt)}{' '}
        {source && <SourceLink uri={source}>Open the workflow</SourceLink>}
      </p>
      {problem && <p class="run-error">{problem}</p>}
      {run.error && !run.block && <p class="run-error">{run.error}</p>}
      {/* A reason typed for one gate must not be offered for the next. */}
      <Answer key={`${run.id} ${run.block?.since ?? ''}`} message={message} post={post} />
      {diagram && (
        <Diagram diagram={diagram} selected={run.currentStep} onSelect={(step) => post({ kind: 'reveal', step })} />
      )}
      <Section title="Steps">
        <ol class="run-steps">
          {run.steps.map((step) => (
            <Step key={step.id} step={step} />
          ))}
        </ol>
      </Section>
      {decisions.length > 0 && (
        <Section title="Decisions">
          <Table
            columns={['When', 'Who', 'Did', 'Step', 'Why']}
            rows={decisions.map(({ at, by, action, step, reason }) => [localTime(at), by, action, step, reason])}
          />
        </Section>
      )}
      {differences.length > 0 && (
        <Section title="Veritas Kanban would treat these steps differently">
          <Table columns={['Step', 'How']} rows={differences.map(({ step, message: how }) => [step, how])} />
        </Section>
      )}
    </div>
  );
}
