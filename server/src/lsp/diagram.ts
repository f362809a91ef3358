import type { Feature } from './feature';

export const diagram: Feature = {};
