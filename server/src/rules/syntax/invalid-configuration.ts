import type { Rule } from '../../workflow/rule';

export const invalidConfiguration: Rule = {
  id: 'invalid-configuration',
  layer: 'syntax',
  severity: 'error',
  mandatory: true,
  summary: 'The `flowvet.yaml` or the baseline that applies to this file is faulty.',
  explanation:
    'Until it is mended the editor checks with the default settings, and the command line stops with exit code 2.',
  consequence: 'The project’s settings are not applied.',
  file({ parts: [frame], document }, { facts: { configurationFault: fault }, report }) {
    if (!fault) return;
    const at = frame?.mark ?? { item: document.whole, start: 0, end: 0 };
    report({ at, message: fault.message, related: [{ at: fault.at, message: 'The fault is here.' }] });
  },
};
