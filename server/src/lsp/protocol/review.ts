/** A review and its wording. It is apart from the requests so that a panel can load it without the protocol library. */
export type * from '../../approval/types';
export * from '../../approval/words';
