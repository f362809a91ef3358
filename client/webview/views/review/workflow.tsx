import type { JSX } from 'preact';
import type { Diagram as DiagramData } from '../../../../server/src/diagram/types';
import { describeTool, type ReviewedNode, type ReviewedWorkflow } from '../../../../server/src/lsp/protocol/review';
import { Badge, Message, Section, SourceLink, Table } from '../../components';
import { Diagram } from '../../diagram/diagram';
import { sendToExtension } from '../../extension';

interface WorkflowProps {
  readonly uri: string;
  readonly workflow: ReviewedWorkflow;
  readonly diagram: DiagramData | undefined;
}

/** One workflow of the file: what it is for, what runs, and who holds which tool. */
export function WorkflowSection({ uri, workflow, diagram }: WorkflowProps): JSX.Element {
  const { name, description, worstCase, nodes, omittedNodes } = workflow;
  const holders = nodes.filter(({ tools }) => tools.length > 0);
  const open = (id: string): void => {
    const node = nodes.find((each) => each.id === id);
    if (node) sendToExtension({ kind: 'openSource', place: { uri, range: node.range } });
  };
  const row = ({ id, range, tools }: ReviewedNode): JSX.Element[] => [
    <SourceLink uri={uri} range={range}>
      {id}
    </SourceLink>,
    <div class="row">
      {tools.map((tool) => (
        <Badge tone={tool.privileged ? 'warning' : 'neutral'}>{describeTool(tool)}</Badge>
      ))}
    </div>,
  ];
  return (
    <Section title={`Workflow ${name}`.trim()}>
      {description && <p class="review-prose">{description}</p>}
      {diagram && <Diagram diagram={diagram} onSelect={open} />}
      {worstCase && (
        <p>
          <span class="muted">Worst case of a run:</span> <Message text={worstCase} />
        </p>
      )}
      {holders.length > 0 && <Table columns={['Node', 'Tools']} rows={holders.map(row)} />}
      {holders.length === 0 && omittedNodes === 0 && <p class="muted">No node holds a tool.</p>}
      {omittedNodes > 0 && <p class="muted">The tools of {omittedNodes} more nodes are not listed.</p>}
    </Section>
  );
}
