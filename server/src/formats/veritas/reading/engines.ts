import type { Facts } from '../../../workflow/facts';
import type { EngineModel } from './engine';
import { KANBAN } from './kanban-engine';
import { RUNNER } from './runner-engine';

export const engineOf = ({ policy }: Facts): EngineModel => (policy.engine === 'flowvet' ? RUNNER : KANBAN);
