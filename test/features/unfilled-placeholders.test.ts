import { expect, test } from 'vitest';
import { cursorsIn, renamed } from './cursor';
import { VERITAS, VICTOR } from './workflows';

// The engine does not fill these in, but their quick fix would bring the old name back.

test.each(['{{ KEY }}', '{{KEY.title}}', '{{ KEY | upper }}', '{{ctx.KEY}}', '$ctx.KEY', '${ctx.KEY}'])(
  'a rename reaches %s in a victor goal',
  async (placeholder) => {
    const goal = (key: string) => `in ${placeholder.replace('KEY', key)}, as the plan says.`;
    const text = cursorsIn(VICTOR.replace('in {{plan}}.', goal('plan'))).cursorAt('id: pl¦an');
    expect(await renamed(text, 'brief')).toEqual(['start_node: brief', '- id: brief', goal('brief')]);
  },
);

test.each(['{{KEY.items[0]}}', '{{ steps.KEY.output | trim }}', '{{KEY|json}}'])(
  'a rename reaches %s in a veritas prompt',
  async (placeholder) => {
    const input = (key: string) => `${placeholder.replace('KEY', key)} is the plan`;
    const text = cursorsIn(VERITAS.replace('{{ steps.plan.output }} {{plan}}', input('plan'))).cursorAt('id: pl¦an');
    expect(await renamed(text, 'brief')).toEqual(['- id: brief', input('brief'), 'retry_step: brief']);
  },
);
