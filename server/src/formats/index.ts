import { SHARED_RULES } from '../rules';
import type { Format } from '../workflow/format';
import type { Rule } from '../workflow/rule';
import { graph } from './graph';
import { veritas } from './veritas';
import { victor } from './victor';

/** Detection asks them in this order. */
export const FORMATS: readonly Format[] = [graph, veritas, victor];

export const FORMAT_NAMES = FORMATS.map(({ name }) => name);

export const ALL_RULES: readonly Rule[] = [...SHARED_RULES, ...FORMATS.flatMap(({ rules }) => rules)];

export const formatNamed = (name: string | undefined): Format | undefined =>
  FORMATS.find((format) => format.name === name);

export const ruleNamed = (id: string): Rule | undefined => ALL_RULES.find((rule) => rule.id === id);
