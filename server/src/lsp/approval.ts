import type { Feature } from './feature';

export const approval: Feature = {};
