import { type Extent, path } from '../layout/geometry';
import type { Shape } from '../types';

interface Look {
  /** Path data for a node whose top left corner is at the origin. */
  readonly outline: (extent: Extent) => string;
  /** Further lines in or behind the outline. */
  readonly detail?: (extent: Extent) => string;
  /** Strokes in a square of 16. */
  readonly icon?: string;
}

function rounded({ width: w, height: h }: Extent, r: number): string {
  return path`M${r} 0H${w - r}a${r} ${r} 0 0 1 ${r} ${r}V${h - r}a${r} ${r} 0 0 1 ${-r} ${r}H${r}a${r} ${r} 0 0 1 ${-r} ${-r}V${r}a${r} ${r} 0 0 1 ${r} ${-r}Z`;
}

const pill = (extent: Extent): string => rounded(extent, extent.height / 2);

export const PERSON_ICON = 'M8 1.5a3 3 0 1 0 .01 0M2.5 14.5a5.5 4.5 0 0 1 11 0';

export const LOOKS: Record<Shape, Look> = {
  start: { outline: pill },
  end: { outline: pill },
  agent: {
    outline: (extent) => rounded(extent, 12),
    icon: 'M8 1.5Q8.8 7.2 14.5 8Q8.8 8.8 8 14.5Q7.2 8.8 1.5 8Q7.2 7.2 8 1.5Z',
  },
  team: {
    outline: (extent) => rounded(extent, 12),
    detail: ({ width: w, height: h }) => path`M12 -1q3 -3 8 -3H${w - 10}a14 14 0 0 1 14 14V${h - 20}q0 5 -3 8`,
    icon: 'M8 1.5a2.5 2.5 0 1 0 .01 0M3.5 9a2.5 2.5 0 1 0 .01 0M12.5 9a2.5 2.5 0 1 0 .01 0',
  },
  task: { outline: (extent) => rounded(extent, 1), icon: 'M2 4l4 4-4 4M8.5 12.5H14' },
  transform: {
    outline: ({ width: w, height: h }) => path`M12 0H${w}L${w - 12} ${h}H0Z`,
    icon: 'M2 5h12l-3-3M14 11H2l3 3',
  },
  decision: {
    outline: ({ width: w, height: h }) => path`M16 0H${w - 16}L${w} ${h / 2}L${w - 16} ${h}H16L0 ${h / 2}Z`,
    icon: 'M8 1.5V7L3 13.5M8 7l5 6.5M2.5 10v4h4M13.5 10v4h-4',
  },
  parallel: {
    outline: (extent) => rounded(extent, 1),
    detail: ({ width: w, height: h }) => path`M7 0V${h}M${w - 7} 0V${h}`,
    icon: 'M5 2v12l-3-3M11 2v12l3-3',
  },
  loop: { outline: pill, icon: 'M2.5 8a5.5 5.5 0 1 0 1.8-4.1L2.5 5.5M2.5 2v3.5H6' },
  gate: {
    outline: ({ width: w, height: h }) => path`M12 0H${w - 12}l12 12V${h - 12}l-12 12H12L0 ${h - 12}V12Z`,
    icon: 'M8 1.5a6.5 6.5 0 1 0 .01 0M6.2 5.5v5M9.8 5.5v5',
  },
  missing: { outline: (extent) => rounded(extent, 4), icon: 'M5 5a3 3 0 1 1 4.5 2.6Q8 8.5 8 10.5M8 14v.01' },
};
