import type { JSX } from 'preact';
import { Badge, Button, Message, Section } from '../../components';
import type { ViewProps } from '../../protocol';

export function Choices({ message, post }: ViewProps<'refine'>): JSX.Element {
  const { task, ticked, proposal } = message;
  const { choices = [], refused = [] } = proposal ?? {};
  const tick = (indexes: readonly number[]): void => post({ kind: 'tick', ticked: indexes });
  const toggle = (index: number): void =>
    tick(ticked.includes(index) ? ticked.filter((other) => other !== index) : [...ticked, index]);
  return (
    <>
      {choices.length > 0 && (
        <Section title="Changes">
          <ul class="refine-choices">
            {choices.map(({ description, risks }, index) => (
              <li>
                <label>
                  <input type="checkbox" checked={ticked.includes(index)} onChange={() => toggle(index)} />
                  <span>
                    <Message text={description} />
                    {risks.map((risk) => (
                      <Risk text={risk} />
                    ))}
                  </span>
                </label>
              </li>
            ))}
          </ul>
          <div class="row">
            <Button primary disabled={ticked.length === 0} onClick={() => post({ kind: 'apply' })}>
              {task === 'new' ? 'Create File' : `Apply ${ticked.length} of ${choices.length}`}
            </Button>
            <Button onClick={() => tick([...choices.keys()])}>Tick All</Button>
            <Button onClick={() => tick([])}>Tick None</Button>
            <Button onClick={() => post({ kind: 'showDiff' })}>Show Diff</Button>
            <Button onClick={() => post({ kind: 'discard' })}>Discard</Button>
          </div>
        </Section>
      )}
      {refused.length > 0 && (
        <Section title="Refused in earlier rounds">
          {refused.map((risk) => (
            <Risk text={risk} />
          ))}
        </Section>
      )}
    </>
  );
}

function Risk({ text }: { text: string }): JSX.Element {
  return (
    <span class="refine-risk">
      <Badge tone="warning">risk</Badge> <Message text={text} />
    </span>
  );
}
