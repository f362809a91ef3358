// Apart from the requests, so that a panel can import it without the language server's library.
export * from '../../formats/veritas/runner/run-view';

export const ACTION_TITLES = { approve: 'Approve', reject: 'Reject', resume: 'Resume', cancel: 'Cancel Run' } as const;
