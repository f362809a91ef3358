import type { FileResult } from '../result';
import { compactReport } from './compact';
import { githubReport } from './github';
import { humanReport } from './human';
import { jsonReport } from './json';
import { llmReport } from './llm';
import type { ReportFormat } from './names';
import { sarifReport } from './sarif';

export const REPORTS: Readonly<Record<ReportFormat, (files: readonly FileResult[], useColour: boolean) => string>> = {
  human: humanReport,
  compact: compactReport,
  llm: llmReport,
  json: jsonReport,
  sarif: sarifReport,
  github: githubReport,
};
