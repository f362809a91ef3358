import type { Feature } from './feature';

export const language: Feature = {};
