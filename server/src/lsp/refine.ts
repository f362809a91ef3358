import type { Feature } from './feature';

export const refine: Feature = {};
