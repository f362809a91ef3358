import type { Rule } from '../../workflow/rule';
import { sortExample } from '../example';

// These are about the checking itself, so `check/` reports them and they have no hooks.

export const unusedSuppression: Rule = {
  id: 'unused-suppression',
  layer: 'syntax',
  severity: 'warning',
  summary: 'A suppression comment hides nothing.',
  explanation:
    'A suppression that has outlived its finding would hide the next real one. It may also name a rule that does not exist.',
  example: sortExample('\n<    tool_budget: 20 # flowvet: ignore[«out-of-range»]\n>    tool_budget: 20'),
};

export const invalidDirective: Rule = {
  id: 'invalid-directive',
  layer: 'syntax',
  severity: 'warning',
  summary: 'A `# flowvet:` comment is not understood.',
  explanation:
    'The directives are `ignore[rule-id]`, `ignore-file[rule-id]` and `format=NAME`. Any other has no effect.',
  example: sortExample('\n<    tool_budget: 20 «# flowvet: disable»\n>    tool_budget: 20'),
};

export const ruleCrashed: Rule = {
  id: 'rule-crashed',
  layer: 'syntax',
  severity: 'error',
  mandatory: true,
  summary: 'One of Flowvet’s own rules failed.',
  explanation:
    'This is a fault in Flowvet. The other rules still ran, but a partial check is not a pass. Turn the named rule off in `flowvet.yaml` to go on, and please report the file.',
};
