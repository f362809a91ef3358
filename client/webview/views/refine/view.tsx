import './view.css';
import type { JSX } from 'preact';
import type { Preview } from '../../../../server/src/lsp/protocol/refine';
import { Badge, Button, FindingsList, Section } from '../../components';
import { Diagram } from '../../diagram/diagram';
import type { ViewProps } from '../../protocol';
import { Choices } from './choices';
import { Rounds } from './rounds';

export function RefineView({ message, post }: ViewProps<'refine'>): JSX.Element {
  const { task, file, model, request, rounds, proposal, preview } = message;
  return (
    <>
      <h1>
        {task === 'new' ? 'New workflow' : 'Refine'} {file}
      </h1>
      {request && <blockquote class="refine-request">{request}</blockquote>}
      <Status message={message} post={post} />
      {rounds.length > 0 && (
        <Section title={model ? `Rounds with ${model}` : 'Rounds'}>
          <Rounds rounds={rounds} />
        </Section>
      )}
      {proposal && <Choices message={message} post={post} />}
      {preview && preview.findings.length > 0 && (
        <Section title="Findings that would remain">
          <FindingsList findings={preview.findings} />
        </Section>
      )}
      {preview && <Drawings drawings={preview.drawings} />}
    </>
  );
}

function Status({ message, post }: ViewProps<'refine'>): JSX.Element {
  const { task, proposal, preview, failure } = message;
  if (!proposal && failure === undefined) {
    return (
      <div class="row" role="status">
        <progress aria-label="Working" />
        <Button onClick={() => post({ kind: 'cancel' })}>Cancel</Button>
      </div>
    );
  }
  const failed = failure !== undefined || proposal?.failed;
  return (
    <div class="row" role={failed ? 'alert' : 'status'}>
      {preview?.text && <Badge tone={preview.valid ? 'success' : 'error'}>{preview.valid ? 'valid' : 'invalid'}</Badge>}
      <span>{failure ?? proposal?.summary}</span>
      {failed && <Button onClick={() => post({ kind: 'selectModel' })}>Select Model</Button>}
      {task === 'refine' && preview?.valid === false && (
        <Button onClick={() => post({ kind: 'review' })}>Review Workflow</Button>
      )}
    </div>
  );
}

function Drawings({ drawings }: Pick<Preview, 'drawings'>): JSX.Element {
  const sides = drawings.map(({ before, after }) => (
    <Section title={before ? `Before and after: ${after.name}` : after.name}>
      <div class="refine-drawings">
        {before && (
          <figure>
            <figcaption class="muted">Before</figcaption>
            <Diagram diagram={before} />
          </figure>
        )}
        <figure>
          {before && <figcaption class="muted">After</figcaption>}
          <Diagram diagram={after} />
        </figure>
      </div>
    </Section>
  ));
  return <>{sides}</>;
}
