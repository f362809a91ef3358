export const REPORT_FORMATS = ['human', 'compact', 'llm', 'json', 'sarif', 'github'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];
