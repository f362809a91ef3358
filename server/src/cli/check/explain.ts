import { ALL_RULES } from '../../formats';
import { knownRule, rulePage } from '../../report/rule-page';

export function explain(id: string | undefined): void {
  const width = Math.max(...ALL_RULES.map((rule) => rule.id.length));
  const list = (): string =>
    ALL_RULES.map((rule) => `${rule.id.padEnd(width)}  ${rule.summary}\n`)
      .sort()
      .join('');
  process.stdout.write(id === undefined ? list() : rulePage(knownRule(id)));
}
