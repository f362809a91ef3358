import type { Format } from '../../workflow/format';
import { graph } from '../graph';

export const victor: Format = { ...graph, name: 'victor', rules: [], detect: () => false, resembles: () => false };
